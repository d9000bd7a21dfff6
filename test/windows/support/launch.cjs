// Runs under Wine. Its argument is a JSON file that names a program to start, with its arguments and environment.
// Started by Wine directly, the program would get Wine's own USERPROFILE, APPDATA and PATH, and Linux pipes, which
// Node.js for Windows cannot open.
const { spawn } = require('node:child_process');
const fs = require('node:fs');

/**
 * How long to wait for more output after the child exits. The 'close' event may never fire, because Wine's desktop
 * process inherits the pipes of the first program that needs a desktop, and keeps them open.
 */
const DRAIN_MS = 2000;

const [jobFile] = process.argv.slice(2);
const { program, args, input, encoding = 'utf8', ...options } = JSON.parse(fs.readFileSync(jobFile, 'utf8'));
const child = spawn(program, args, options);
const outcome = { stdout: '', stderr: '' };
for (const name of ['stdout', 'stderr'])
  child[name]?.setEncoding(encoding).on('data', (text) => (outcome[name] += text));
child.stdin?.on('error', () => {}).end(input);

function finish() {
  fs.writeFileSync(jobFile, JSON.stringify({ ...outcome, exit: child.exitCode, timedOut: child.killed }));
  process.exit(child.exitCode ?? 1);
}
child.on('exit', () => setTimeout(finish, DRAIN_MS)).on('close', finish);
