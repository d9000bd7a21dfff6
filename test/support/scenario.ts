import path from 'node:path';
import { judgeFolders } from '../../src/checks/judged-client.ts';
import { clientOf } from '../../src/clients/index.ts';
import { observeClient } from '../../src/clients/observe.ts';
import { createReader } from '../../src/clients/reading/reader.ts';
import { Secret } from '../../src/model/secret.ts';
import { currentHost } from '../../src/platform/host.ts';
import { judgeAndJoin } from './judge.ts';

// A scenario is one client's configuration as plain data: `{client, files, env, cwd}`. Paths are relative to the home.
// A file's content is text, `{text, encoding}`, or an object to write as JSON or TOML.
// `layOut` replaces the placeholders below with values that are known only once the test runs.
export const PORT = '@PORT@';
const OLD_PORT = '@OLD_PORT@';
export const TOKEN = '@TOKEN@';
export const HOME = '@HOME@';
export const STUDIO = '@STUDIO@';
export const PROXY = '@PROXY@';

export const URL = `http://127.0.0.1:${PORT}/mcp`;
export const OLD_URL = `http://127.0.0.1:${OLD_PORT}/mcp`;
export const AUTH = { Authorization: `Bearer ${TOKEN}` };
export const STALE = { Authorization: 'Bearer 0ld0ld0ld0ld0ld0ld0ld0ld0ld0ld0ld0ld0ld0ld0' };

/** For each real client: its user and project config files, the key that holds servers, and its entry format. */
export const FORMS = {
  'claude-code': {
    user: '.claude.json',
    project: '.mcp.json',
    key: 'mcpServers',
    http: (url = URL, headers = AUTH) => ({ type: 'http', url, headers }),
    bridge: { type: 'stdio', command: STUDIO, args: ['--mcp-stdio'] },
  },
  codex: {
    user: '.codex/config.toml',
    project: '.codex/config.toml',
    key: 'mcp_servers',
    http: (url = URL, headers = AUTH) => ({ url, http_headers: headers }),
    bridge: { command: STUDIO, args: ['--mcp-stdio'] },
  },
  opencode: {
    user: '.config/opencode/opencode.json',
    project: 'opencode.json',
    key: 'mcp',
    http: (url = URL, headers = AUTH) => ({ type: 'remote', url, headers }),
    bridge: { type: 'local', command: [STUDIO, '--mcp-stdio'] },
  },
  gemini: {
    user: '.gemini/settings.json',
    project: '.gemini/settings.json',
    key: 'mcpServers',
    http: (url = URL, headers = AUTH) => ({ httpUrl: url, headers }),
    bridge: { command: STUDIO, args: ['--mcp-stdio'] },
  },
  copilot: {
    user: '.copilot/mcp-config.json',
    project: '.mcp.json',
    key: 'mcpServers',
    http: (url = URL, headers = AUTH) => ({ type: 'http', url, headers }),
    bridge: { type: 'stdio', command: STUDIO, args: ['--mcp-stdio'] },
  },
};

/** A config file that makes Gemini CLI trust the test's home folder. Gemini starts no MCP server without trust. */
export const GEMINI_TRUST = { '.gemini/trustedFolders.json': { [HOME]: 'TRUST_FOLDER' } };

/** Builds the content of a client's config file, with `entry` as the `narraleaf` server next to `neighbours`. */
export function holding(client, entry, neighbours = {}) {
  return { [FORMS[client].key]: { ...neighbours, narraleaf: entry } };
}

/** The files of an empty git repository. */
export function repository(folder) {
  const files = { HEAD: 'ref: refs/heads/main\n', 'objects/.keep': '', 'refs/heads/.keep': '' };
  return Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/.git/${name}`, text]));
}

/** The files that make `folder` a linked worktree of the repository in `main`. */
export function worktree(main, folder) {
  const record = `${main}/.git/worktrees/linked`;
  return {
    [`${folder}/.git`]: `gitdir: ${HOME}/${record}\n`,
    [`${record}/HEAD`]: 'ref: refs/heads/linked\n',
    [`${record}/commondir`]: '../..\n',
    [`${record}/gitdir`]: `${HOME}/${folder}/.git\n`,
  };
}

/** Writes a scenario's files into a home, and returns the working folder and environment to run in. */
export function layOut(home, { files, env = {}, cwd = 'work' }, facts) {
  const values = { ...facts, HOME: home.dir };
  const fill = (text) =>
    text.replace(/@([A-Z_]+)@/g, (whole, name) => `${values[name] ?? whole}`.replaceAll('\\', '/'));
  for (const [file, content] of Object.entries(files)) {
    if (content.encoding) home.write(file, Buffer.from(fill(content.text), content.encoding));
    else home.write(file, fill(typeof content === 'string' ? content : render(file, content)));
  }
  return { cwd: home.folder(cwd), env: JSON.parse(fill(JSON.stringify(env))) };
}

/** Serialises a value as TOML or JSON, by the file's extension. */
export function render(file, value) {
  if (path.extname(file) !== '.toml') return `${JSON.stringify(value, null, 2)}\n`;
  const isTable = (each) => typeof each === 'object' && !Array.isArray(each);
  const name = (key) => (/^[\w-]+$/.test(key) ? key : JSON.stringify(key));
  const pair = ([key, each]) =>
    `${name(key)} = ${isTable(each) ? `{ ${Object.entries(each).map(pair).join(', ')} }` : JSON.stringify(each)}`;
  const table = (keys, members) => {
    const isSection = ([, each]) => keys.length < 2 && isTable(each);
    const all = Object.entries(members);
    const header = keys.length > 0 ? [`[${keys.map(name).join('.')}]`] : [];
    const sections = all.filter(isSection).flatMap(([key, each]) => table([...keys, key], each));
    return [...header, ...all.filter((each) => !isSection(each)).map(pair), ...sections];
  };
  return `${table([], value).join('\n')}\n`;
}

/**
 * Predicts with our own checks whether `client` connects from `cwd`, and lists the failures found there. Tests compare
 * the prediction with what the real client does.
 */
export function ourVerdict(home, client, { cwd, env }, facts) {
  const host = { ...currentHost(), home: home.dir, cwd, env: { ...home.env, ...env } };
  const link = {
    profileDir: home.profileDir,
    standardProfileDir: home.profileDir,
    port: facts.PORT,
    token: new Secret(facts.TOKEN),
    endpoint: 'serving',
  };
  const activity = { connections: [], events: [] };
  const evidence = { link, activity, exposure: new Map(), behindWsl: false, hasCcSwitch: false };
  const state = observeClient(createReader(host), clientOf(client), link);
  const { here, folders } = judgeFolders(state, evidence);
  const isAboutElsewhere = ({ id, details }) =>
    id === 'client.shadowed' && !details.folders.includes(cwd) && folders.some((each) => each !== here && !each.works);
  const failures = judgeAndJoin([state], evidence, true)
    .filter((finding) => finding.status === 'fail' && !isAboutElsewhere(finding))
    .map(({ id }) => id);
  return { connects: here.works && !failures.includes('network.proxy'), failures };
}
