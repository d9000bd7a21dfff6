// The commands that the benchmark times, each with a check that the run really did its job.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { clientIdsWithFile } from '../scripts/client-ids.js';
import { releaseFiles } from '../scripts/exe/target.js';
import { makeHealthyHome } from '../scripts/healthy-home.js';
import { CLI } from '../scripts/root.js';
import { nodeTool, npmTool } from '../scripts/tools.js';

/**
 * @typedef {import('../scripts/healthy-home.js').HealthyHome} Home
 * @typedef {import('./measure.js').Work} Work
 */

const CLIENTS = ['Claude Code', 'Claude Desktop', 'Codex', 'opencode', 'Cursor', 'Gemini CLI'];
const MCPORTER = '0.12.3';
const ADD_MCP = '2.4.0';

export async function installPeers() {
  return {
    mcporter: (await npmTool('mcporter', MCPORTER)).bin('mcporter'),
    addMcp: (await npmTool('add-mcp', ADD_MCP)).bin('add-mcp'),
    // mcporter needs Node.js 24 or later.
    node24: await nodeTool(24),
  };
}

/**
 * Lists the commands to time. Each gets a separate temporary home folder and a separate fake Studio.
 * @param {Awaited<ReturnType<typeof installPeers>>} peers
 */
export async function prepareWork(peers) {
  /** @type {Home[]} */
  const homes = [];
  const newHome = async () => {
    const home = await makeHealthyHome();
    homes.push(home);
    return home;
  };
  const work = {
    bare: { title: 'node -e 0', args: ['-e', '0'], home: await newHome(), succeeded: () => true },
    doctor: inExecutable(doctor('doctor, six clients, executable', await newHome())),
    packaged: doctor('doctor, six clients, package', await newHome()),
    everyClient: inExecutable(doctor('doctor, every client, executable', withEveryClient(await newHome()))),
    mcporter: mcporter(await newHome(), peers),
    setup: inExecutable(
      addsEntry('setup claude-code, executable', await newHome(), () => [CLI, 'setup', 'claude-code']),
    ),
    addMcp: addsEntry(`add-mcp ${ADD_MCP}`, await newHome(), ({ url, headers }) => {
      const header = `Authorization: ${headers.Authorization}`;
      return [peers.addMcp, url, '-n', 'narraleaf', '-g', '-a', 'claude-code', '-h', header, '-y'];
    }),
    doctor2: inExecutable(doctor('doctor, 2 MB ~/.claude.json', withProjects(await newHome(), 1000))),
    doctor20: inExecutable(doctor('doctor, 20 MB ~/.claude.json', withProjects(await newHome(), 10_000))),
  };
  return { work, remove: () => Promise.all(homes.map((home) => home.remove())) };
}

/** @type {(work: Work) => Work} */
function inExecutable(work) {
  return { ...work, program: releaseFiles(process.platform, process.arch).executable, args: work.args.slice(1) };
}

/** @type {(home: Home) => Home} */
function withEveryClient(home) {
  execFileSync(process.execPath, [CLI, 'setup', ...clientIdsWithFile()], {
    cwd: home.cwd,
    env: home.env,
  });
  return home;
}

/** @type {(title: string, home: Home) => Work} */
function doctor(title, home) {
  return {
    title,
    args: [CLI, 'doctor'],
    home,
    // A tool count in the output proves that `doctor` really contacted Studio.
    succeeded: (stdout) =>
      /with \d+ tools/.test(stdout) && CLIENTS.every((client) => new RegExp(`^${client}\\n +✔`, 'm').test(stdout)),
  };
}

/** @type {(home: Home, peers: { mcporter: string, node24: string }) => Work} */
function mcporter(home, peers) {
  const { url, headers } = home.entry;
  // `imports: []` makes mcporter read only this entry, and not the agent apps' config files as well.
  home.write('.mcporter/mcporter.json', { mcpServers: { narraleaf: { baseUrl: url, headers } }, imports: [] });
  return {
    title: `mcporter ${MCPORTER}, Node.js 24`,
    program: peers.node24,
    args: [peers.mcporter, 'list', 'narraleaf', '--status', '--no-oauth'],
    home,
    succeeded: (stdout) => /narraleaf.*[1-9]\d* tools/.test(stdout),
  };
}

/** @type {(title: string, home: Home, command: (entry: Home['entry']) => string[]) => Work} */
function addsEntry(title, home, command) {
  const file = path.join(home.dir, '.claude.json');
  return {
    title,
    args: command(home.entry),
    home,
    reset() {
      home.write(file, { numStartups: 1, mcpServers: {} });
      // Removes the undo history that the previous run wrote.
      fs.rmSync(path.join(home.dir, '.local'), { recursive: true, force: true });
    },
    succeeded() {
      const { url, headers } = JSON.parse(fs.readFileSync(file, 'utf8')).mcpServers.narraleaf;
      return url === home.entry.url && isDeepStrictEqual(headers, home.entry.headers);
    },
  };
}

/**
 * Writes a ~/.claude.json that lists `count` projects of 2 kB each, shaped like Claude Code's real records.
 * @type {(home: Home, count: number) => Home}
 */
function withProjects(home, count) {
  const projects = Array.from({ length: count }, (_, index) => [
    path.join(home.dir, 'novels', `draft-${String(index).padStart(5, '0')}`),
    {
      allowedTools: [],
      history: Array.from({ length: 10 }, (_, turn) => ({
        display: `第${turn + 1}章の庭の場面を書き直して。 Keep the "garden" motif and shorten scene ${index}.`,
        pastedContents: {},
      })),
      mcpContextUris: [],
      mcpServers: {},
      enabledMcpjsonServers: [],
      disabledMcpjsonServers: [],
      hasTrustDialogAccepted: true,
      projectOnboardingSeenCount: index % 5,
    },
  ]);
  home.write('.claude.json', { mcpServers: { narraleaf: home.entry }, projects: Object.fromEntries(projects) });
  return home;
}
