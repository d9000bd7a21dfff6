// Preloaded into the CLI. Holds it for a second just before it replaces ~/.claude.json, and says so in ~/renaming.
const fs = require('node:fs');
const path = require('node:path');

for (const [owner, name] of [
  [fs, 'rename'],
  [fs, 'renameSync'],
  [fs.promises, 'rename'],
]) {
  const real = owner[name];
  owner[name] = (from, to, ...rest) => {
    if (path.basename(to) === '.claude.json') {
      fs.writeFileSync(path.join(path.dirname(to), 'renaming'), '');
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1000);
    }
    return real(from, to, ...rest);
  };
}
