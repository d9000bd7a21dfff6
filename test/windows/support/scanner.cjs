// Runs under Wine, and acts as a virus scanner while a command runs. It opens each file in `folder` whose name matches
// `pattern` as soon as it appears, and keeps it for `ms`, or else to the end. With `shared`, others may still read it.
const { spawn } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');

/** libuv's UV_FS_O_EXLOCK, which opens a file with no sharing. */
const EXCLUSIVE = 0x1000_0000;
const { folder, pattern, ms, shared, program, args } = JSON.parse(process.argv[2]);
const held = [];

function scan() {
  const names = attempt(() => fs.readdirSync(folder, { recursive: true })) ?? [];
  for (const name of names.filter((each) => new RegExp(pattern).test(each) && !held.includes(each))) {
    const descriptor = attempt(() => fs.openSync(path.join(folder, name), shared ? 'r' : EXCLUSIVE));
    if (descriptor === undefined) continue;
    held.push(name);
    if (ms) setTimeout(() => fs.closeSync(descriptor), ms);
  }
}

/** Ignores errors: a file may be gone, or the CLI under test may still have it open. The next scan tries again. */
function attempt(call) {
  try {
    return call();
  } catch {
    return undefined;
  }
}

scan();
setInterval(scan, 10);
let stdout = '';
const child = spawn(program, args, { stdio: ['ignore', 'pipe', 'inherit'] });
child.stdout.on('data', (chunk) => (stdout += chunk));
child.on('close', (exit) => {
  fs.writeSync(1, JSON.stringify({ exit, held, json: JSON.parse(stdout) }));
  process.exit();
});
