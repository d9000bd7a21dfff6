// A stand-in for `claude mcp remove NAME -s local`. Claude Code looks up `projects` in .claude.json by the exact
// working folder, written with forward slashes.
const fs = require('node:fs');
const path = require('node:path');

const args = process.argv.slice(2);
const key = process.cwd().replaceAll('\\', '/');
fs.appendFileSync(path.join(process.env.TEMP, 'claude.log'), `${key}> ${args.join(' ')}\n`);

const file = path.join(process.env.USERPROFILE, '.claude.json');
const config = JSON.parse(fs.readFileSync(file, 'utf8'));
const servers = config.projects[key]?.mcpServers ?? {};
if (!(args[2] in servers)) process.exit(1);
delete servers[args[2]];
fs.writeFileSync(file, JSON.stringify(config, null, 2));
