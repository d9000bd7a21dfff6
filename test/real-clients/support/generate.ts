import fc from 'fast-check';
import { REAL_CLIENTS, trusting } from '../../clients/observed/rows.ts';
import { FORMS, HOME, holding, PORT, PROXY, render, repository, TOKEN, worktree } from '../../support/scenario.ts';
import { entryFor, neighbourFor } from './generate-entry.ts';
import { mostly } from './mostly.ts';

const CWD = 'novels/庭 garden/chapter';
const FOLDERS = [CWD, 'novels/庭 garden', 'novels'];
const [, PROJECT] = FOLDERS;

const GIT = fc.constantFrom(
  {},
  repository(PROJECT),
  repository(CWD),
  { ...repository('novels'), ...repository(PROJECT) },
  { ...repository('main'), ...worktree('main', PROJECT) },
);

/** Randomly picks how a config's text is saved: usually intact, sometimes with a BOM, a comment, damage and so on. */
const SAVING = mostly(
  (text) => text,
  [
    (text) => `\uFEFF${text}`,
    (text) => text.replaceAll('\n', '\r\n'),
    (text) => `${text.startsWith('{') ? '//' : '#'} 私のメモ\n${text}`,
    (text) => text.replace(/\n\}\n$/, ',\n}\n'),
    (text) => text.slice(0, -4),
    (text) => ({ text: `\uFEFF${text}`, encoding: 'utf16le' }),
    () => '',
  ],
  5,
);

const PROXIES = mostly(
  {},
  [
    fc
      .tuple(
        fc.constantFrom('HTTP_PROXY', 'http_proxy', 'HTTPS_PROXY', 'ALL_PROXY'),
        fc.constantFrom('NO_PROXY', 'no_proxy'),
        fc.constantFrom(
          '',
          '*',
          'localhost',
          '127.0.0.1',
          'localhost, 127.0.0.1',
          `127.0.0.1:${PORT}`,
          '127.0.0.0/8',
          '127.*',
        ),
      )
      .map(([proxy, exemption, list]) => ({ [proxy]: PROXY, [exemption]: list })),
  ],
  5,
);

/** Each client's extra MCP config files, besides its main user-level file and its main project file. */
const MORE_FILES = {
  opencode: {
    user: ['.config/opencode/opencode.jsonc', '.config/opencode/config.json', '.opencode/opencode.json'],
    project: ['opencode.jsonc', '.opencode/opencode.json'],
  },
  copilot: { project: ['.github/mcp.json'] },
};

/** Client settings that approve, switch off or block a server from outside its entry. Each is `[file, value]`. */
const SWITCHES = {
  'claude-code': [
    ...[
      '.claude/settings.json',
      `${CWD}/.claude/settings.local.json`,
      `${PROJECT}/.claude/settings.json`,
      `${PROJECT}/.claude/settings.local.json`,
    ].flatMap((file) => [
      [file, { enableAllProjectMcpServers: true }],
      [file, { enabledMcpjsonServers: ['narraleaf'] }],
      [file, { disabledMcpjsonServers: ['narraleaf'] }],
    ]),
    ['.claude/settings.json', { deniedMcpServers: [{ serverName: 'narraleaf' }] }],
    ['.claude/settings.json', { allowedMcpServers: [{ serverName: 'narraleaf' }] }],
    ...FOLDERS.map((folder) => [
      '.claude.json',
      { projects: { [`${HOME}/${folder}`]: { disabledMcpServers: ['narraleaf'] } } },
    ]),
  ],
  codex: FOLDERS.map((folder) => [
    '.codex/config.toml',
    { projects: { [`${HOME}/${folder}`]: { trust_level: 'untrusted' } } },
  ]),
  opencode: [['.config/opencode/opencode.json', { $schema: 'https://opencode.ai/config.json' }]],
  gemini: [
    ...['.gemini/settings.json', `${CWD}/.gemini/settings.json`].flatMap((file) => [
      [file, { mcp: { excluded: ['narraleaf'] } }],
      [file, { mcp: { allowed: ['other', 'narraleaf'] } }],
      [file, { mcp: { allowed: ['other'] } }],
      [file, { security: { folderTrust: { enabled: false } } }],
    ]),
    ['.gemini/mcp-server-enablement.json', { narraleaf: { enabled: false } }],
    ...FOLDERS.flatMap((folder) =>
      ['DO_NOT_TRUST', 'TRUST_PARENT'].map((level) => [
        '.gemini/trustedFolders.json',
        { [`${HOME}/${folder}`]: level },
      ]),
    ),
  ],
  copilot: [['.copilot/settings.json', { disabledMcpServers: ['narraleaf'] }]],
};

/** Generates `count` random config scenarios, cycling through the clients. The same seed gives the same scenarios. */
export function generateScenarios(seed, count) {
  const ofClients = REAL_CLIENTS.map((client) =>
    fc.sample(scenarioFor(client), {
      seed: seed + REAL_CLIENTS.indexOf(client) * 7919,
      numRuns: count,
      unbiased: true,
    }),
  );
  return Array.from({ length: count }, (_, index) => ofClients[index % ofClients.length][index]);
}

function scenarioFor(client) {
  return fc
    .record({
      user: fc.option(definitionAt(client, fc.constant([FORMS[client].user])), { freq: 5, nil: undefined }),
      narrower: fc.array(definitionAt(client, narrowerPlaces(client)), { maxLength: 2 }),
      switches: fc.array(
        mostly([], [fc.constantFrom(...SWITCHES[client]).map((each) => [each])], client === 'claude-code' ? 1 : 3),
        { minLength: 2, maxLength: 2 },
      ),
      trust: fc.option(fc.constantFrom(...FOLDERS, PROJECT, CWD, 'main'), { freq: 8 }),
      git: GIT,
      saving: fc.tuple(fc.nat(), SAVING),
      env: PROXIES,
    })
    .filter((parts) => !isLeftToChance(client, JSON.stringify([parts.user, parts.narrower])))
    .map((parts) => assemble(client, parts));
}

/**
 * Given both `Authorization` and `authorization`, Codex and Copilot may send either. `doctor` reports that as a fault,
 * but one run of the client may still connect, so such scenarios are left out.
 */
function isLeftToChance(client, definitions) {
  return ['codex', 'copilot'].includes(client) && new Set(definitions.match(/"authorization"/gi)).size > 1;
}

/**
 * Picks a random place for a server entry, outside the client's main user-level server list. The result is a file
 * followed by any keys that lead to a section of it: `['work/.mcp.json']` or `['.claude.json', 'projects', folder]`.
 */
function narrowerPlaces(client) {
  const { user = [], project = [] } = MORE_FILES[client] ?? {};
  const inFolders = FOLDERS.flatMap((folder) =>
    [FORMS[client].project, ...project].map((file) => [`${folder}/${file}`]),
  );
  const local =
    client === 'claude-code'
      ? [...FOLDERS, 'main'].map((folder) => ['.claude.json', 'projects', `${HOME}/${folder}`])
      : [];
  return fc.constantFrom(...inFolders, ...local, ...user.map((file) => [file]));
}

function definitionAt(client, places) {
  return fc
    .tuple(places, entryFor(client), neighbourFor(client))
    .map(([[file, ...keys], entry, neighbours]) => [
      file,
      keys.reduceRight((value, key) => ({ [key]: value }), holding(client, entry, neighbours)),
    ]);
}

function assemble(client, { user, narrower, switches, trust, git, saving: [which, save], env }) {
  const definitions = [...(user ? [user] : []), ...narrower];
  let files = {};
  if (trust) files = trusting(client, trust, files);
  // Mark every folder as trusted if a server uses stdio. `claude mcp list` starts no stdio server in an untrusted
  // folder, and does not ask for trust.
  if (client === 'claude-code' && JSON.stringify(definitions).includes('"command"')) {
    files = [...FOLDERS, 'main'].reduce((all, folder) => trusting(client, folder, all), files);
  }
  for (const [file, value] of [...definitions, ...switches.flat()]) files[file] = merge(files[file], value);
  const [saved] = definitions[which % definitions.length] ?? [];
  if (saved) files[saved] = save(render(saved, files[saved]));
  return {
    client,
    cwd: CWD,
    files: { ...git, ...files },
    env: { ...env, NL_KEY: TOKEN, NL_HEADER: `Bearer ${TOKEN}`, NL_PORT: PORT },
  };
}

export function merge(weak, strong) {
  const isObject = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);
  if (!isObject(weak) || !isObject(strong)) return strong;
  const isEntry = (key) => key === 'narraleaf' || key === 'other';
  return {
    ...weak,
    ...Object.fromEntries(
      Object.entries(strong).map(([key, value]) => [key, isEntry(key) ? value : merge(weak[key], value)]),
    ),
  };
}
