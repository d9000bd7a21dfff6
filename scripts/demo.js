// Demonstrates `doctor` without Studio installed, using a temporary home folder, a fake Studio and broken configs.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { makeHealthyHome } from './healthy-home.js';
import { CLI } from './root.js';

/** The environment variables that the demo inherits. They describe the terminal and choose the language. */
const PASSED_ON = ['TERM', 'COLORTERM', 'NO_COLOR', 'WT_SESSION', 'TERM_PROGRAM', 'NARRALEAF_LANG'];

const home = await makeHealthyHome();
try {
  breakClients();
  installBin();
  console.log('This is a demonstration. It runs in a throw-away home against a stand-in for Studio.');
  console.log('None of your own files is read or changed.');
  const before = show('doctor');
  const after = show('doctor', '--fix', '--yes');
  console.log('\nEnd of the demonstration. To check this computer: npm start');
  if (before !== 1 || after !== 0) process.exitCode = 1;
} finally {
  await home.remove();
}

/** Puts `narraleaf` on the demo's PATH, as a global install does, so that the report's commands read `narraleaf …`. */
function installBin() {
  const { bin } = home;
  if (process.platform === 'win32')
    fs.writeFileSync(path.join(bin, 'narraleaf.cmd'), `@node "%~dp0\\${path.relative(bin, CLI)}" %*`);
  else fs.symlinkSync(CLI, path.join(bin, 'narraleaf'));
}

function breakClients() {
  const { entry, cwd } = home;
  const elsewhere = path.resolve(cwd, '..', 'moonlight');
  fs.mkdirSync(elsewhere);
  home.write('.claude.json', { projects: { [elsewhere.replaceAll('\\', '/')]: { mcpServers: { narraleaf: entry } } } });
  home.write(
    '.codex/config.toml',
    `# My own notes stay as they are.
[mcp_servers.narraleaf]
url = "http://127.0.0.1:54080/mcp"
http_headers = { "Authorization" = "${entry.headers.Authorization}" }
tool_timeout_sec = 1260
`,
  );
  const headers = { Authorization: `Bearer ${'0'.repeat(43)}` };
  home.write('.cursor/mcp.json', { mcpServers: { narraleaf: { type: 'http', url: entry.url, headers } } });
}

/** @type {(...args: string[]) => number | null} */
function show(...args) {
  console.log(`\n$ narraleaf ${args.join(' ')}\n`);
  const env = { ...Object.fromEntries(PASSED_ON.map((name) => [name, process.env[name]])), ...home.env };
  return spawnSync(process.execPath, [CLI, ...args, ...process.argv.slice(2)], { cwd: home.cwd, env, stdio: 'inherit' })
    .status;
}
