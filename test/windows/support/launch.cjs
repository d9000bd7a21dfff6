// Runs under Wine, and starts the job's program with exactly the job's environment. Wine itself would put its own
// USERPROFILE, APPDATA and PATH back. The program also gets Windows' pipes: Node.js cannot open Linux's.
const { spawnSync } = require('node:child_process');
const fs = require('node:fs');

const [jobFile] = process.argv.slice(2);
const { program, args, ...options } = JSON.parse(fs.readFileSync(jobFile, 'utf8'));
const { status, stdout, stderr, error } = spawnSync(program, args, { ...options, encoding: 'utf8' });
if (error) throw error;
fs.writeFileSync(jobFile, JSON.stringify({ exit: status, stdout, stderr }));
process.exitCode = status;
