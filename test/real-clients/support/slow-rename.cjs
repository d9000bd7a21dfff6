// Preloaded into the CLI. Just before the CLI replaces ~/.claude.json, this script creates the file ~/renaming and
// blocks the CLI for a second. A test can wait for that file, and then run `claude` during the pause.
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
