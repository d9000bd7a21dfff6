import { describe, expect, test } from 'vitest';
import { clientOf } from '../../../src/clients/index.ts';
import { AUTH, holding, machineWith, OLD_URL, STALE, STUDIO, TOKEN, URL } from './machine.ts';

const same = (file) => [file, file, file];
const inAppData = (file) =>
  ['AppData/Roaming', 'Library/Application Support', '.config'].map((dir) => `${dir}/${file}`);
const BRIDGE = { command: STUDIO, args: ['--mcp-stdio'] };
const TRAE_LIMIT = { RUN_MCP_TIMEOUT_MS: '1260000' };
const GOOSE = { enabled: true, name: 'narraleaf', description: 'NarraLeaf Studio', timeout: 1260 };

/** Each client's config paths, and the entries that `setup` should write. `user` is [Windows, macOS, Linux]. */
const CLIENTS = {
  trae: {
    user: inAppData('Trae/User/mcp.json'),
    project: '.trae/mcp.json',
    skills: '.trae/skills',
    http: { url: URL, headers: { ...TRAE_LIMIT, ...AUTH } },
    bridge: { command: 'cmd', args: ['/c', 'call', STUDIO, '--mcp-stdio'], env: TRAE_LIMIT },
    left: ['warn client.tool-cap'],
  },
  antigravity: {
    user: same('.gemini/config/mcp_config.json'),
    project: '.agents/mcp_config.json',
    skills: '.gemini/config/skills',
    http: { serverUrl: URL, headers: AUTH, timeoutSeconds: 1260 },
    bridge: { ...BRIDGE, timeoutSeconds: 1260 },
  },
  windsurf: {
    user: same('.codeium/windsurf/mcp_config.json'),
    project: '.devin/mcp_config.json',
    skills: '.codeium/windsurf/skills',
    http: { url: URL, headers: AUTH },
    bridge: BRIDGE,
  },
  kiro: {
    user: same('.kiro/settings/mcp.json'),
    project: '.kiro/settings/mcp.json',
    skills: '.kiro/skills',
    http: { url: URL, headers: AUTH, timeout: 1_260_000 },
    bridge: { ...BRIDGE, timeout: 1_260_000 },
  },
  junie: {
    user: same('.junie/mcp/mcp.json'),
    project: '.junie/mcp/mcp.json',
    skills: '.junie/skills',
    http: { url: URL, headers: AUTH },
    bridge: BRIDGE,
  },
  'lm-studio': {
    user: same('.lmstudio/mcp.json'),
    http: { url: URL, headers: AUTH, timeout: 1_260_000 },
    bridge: { ...BRIDGE, timeout: 1_260_000 },
  },
  workbuddy: {
    user: same('.workbuddy/mcp.json'),
    skills: '.workbuddy/skills',
    http: { type: 'http', url: URL, headers: AUTH },
    bridge: BRIDGE,
  },
  qoderwork: {
    user: same('.qoderwork/mcp.json'),
    skills: '.qoderwork/skills',
    http: { type: 'streamable-http', url: URL, headers: AUTH },
    bridge: BRIDGE,
  },
  zcode: {
    user: same('.zcode/cli/config.json'),
    project: '.zcode/config.json',
    skills: '.zcode/skills',
    http: { type: 'http', url: URL, headers: AUTH, timeoutMs: 1_260_000 },
    bridge: { type: 'stdio', ...BRIDGE, timeoutMs: 1_260_000 },
  },
  goose: {
    user: ['AppData/Roaming/Block/goose/config/config.yaml', '.config/goose/config.yaml', '.config/goose/config.yaml'],
    skills: '.agents/skills',
    http: { ...GOOSE, type: 'streamable_http', uri: URL, headers: AUTH },
    bridge: { ...GOOSE, type: 'stdio', cmd: STUDIO, args: ['--mcp-stdio'] },
  },
  fx: {
    user: same('.fx/mcp.json'),
    project: '.mcp.json',
    skills: '.agents/skills',
    bridge: { type: 'stdio', ...BRIDGE, operation_timeout_ms: 1_260_000 },
  },
};

const fromHome = ({ host }, file) => file?.slice(host.home.length + 1).replaceAll('\\', '/');

describe.each(Object.entries(CLIENTS))('%s', (id, { user, project, skills, left = [], ...entries }) => {
  test.each(['win32', 'darwin', 'linux'].map((platform, index) => [platform, user[index]]))(
    'keeps its servers on %s in ~/%s',
    (platform, file) => {
      const machine = machineWith(id, { platform });
      const { destinations, reader, client, installed } = machine.observe();
      expect(installed).toBe(false);
      expect(fromHome(machine, destinations.user.target.file)).toBe(file);
      expect(fromHome(machine, destinations.project?.target.file)).toBe(project && `novel/${project}`);
      expect(fromHome(machine, client.toolUse.skillFolders?.(reader)[0])).toBe(skills);
    },
  );

  test('is given the relay with no flag, which leaves nothing to report', () => {
    const machine = machineWith(id);
    expect(machine.setUp()).toBe('done');
    expect(JSON.stringify(machine.entry())).toContain(`"relay","--client=${id}"`);
    expect(machine.findings().filter((each) => /\.ok$|-limit$|-cap$|^relay/.test(each.id))).toMatchObject([
      { id: 'client.ok', details: { transport: 'relay' } },
    ]);
  });

  test.each([
    ['stdio', 'bridge'],
    ['http', entries.http ? 'http' : 'bridge'],
  ])('is given, for the transport %s, its %s entry, which the report then accepts', (transport, form) => {
    const machine = machineWith(id);
    expect(machine.setUp(transport)).toBe('done');
    expect(machine.entry()).toEqual(entries[form]);
    expect(machine.problems()).toEqual(left);
    expect(machine.findings()[0]).toMatchObject({
      id: 'client.ok',
      details: { knownFrom: clientOf(id).knownFrom.read },
    });
  });
});

test.each(Object.entries(CLIENTS).filter(([, { http }]) => http))(
  '%s fails for an old port and a stale token, until they are repaired',
  (id, { user, http }) => {
    const servers = { narraleaf: http };
    const text = JSON.stringify(
      { goose: { extensions: servers }, zcode: { mcp: { servers } } }[id] ?? { mcpServers: servers },
    );
    const outdated = text.replace(URL, OLD_URL).replace(AUTH.Authorization, STALE.Authorization);
    const machine = machineWith(id, { files: { [user[0]]: outdated }, transportFlag: 'http' });
    expect(machine.problems()).toEqual(['fail client.port-mismatch', 'fail client.token-stale']);
    machine.repair();
    expect(machine.written()).toEqual({ [`~/${user[0]}`]: text });
  },
);

test.each(['junie', 'workbuddy'])(
  "%s is given HTTP when the relay does not run and Studio's program cannot be found",
  (id) => {
    const machine = machineWith(id, { hasStudio: false, relayFails: true });
    machine.setUp();
    expect(machine.entry()).toEqual(CLIENTS[id].http);
  },
);

test.each([
  ['trae', { folders: ['AppData/Roaming/Trae CN/User'] }, 'AppData/Roaming/Trae CN/User/mcp.json'],
  ['antigravity', { files: { '.gemini/antigravity/mcp_config.json': {} } }, '.gemini/antigravity/mcp_config.json'],
  [
    'antigravity',
    { files: { '.gemini/antigravity/mcp_config.json': {} }, folders: ['.gemini/config'] },
    '.gemini/config/mcp_config.json',
  ],
  ['windsurf', { folders: ['AppData/Roaming/devin'] }, 'AppData/Roaming/devin/mcp_config.json'],
  ['windsurf', { platform: 'darwin', folders: ['.config/devin'] }, '.config/devin/mcp_config.json'],
  ['trae', { folders: ['AppData/Roaming/TRAE SOLO/User'] }, 'AppData/Roaming/TRAE SOLO/User/mcp.json'],
  [
    'trae',
    { files: { 'AppData/Roaming/TRAE SOLO CN/User/mcp.json': {} } },
    'AppData/Roaming/TRAE SOLO CN/User/mcp.json',
  ],
  [
    'workbuddy',
    { files: { '.workbuddy-ai/settings.json': {} }, folders: ['.workbuddy/skills'] },
    '.workbuddy-ai/mcp.json',
  ],
  ['qoderwork', { folders: ['.qoderworkcn'] }, '.qoderworkcn/mcp.json'],
  ['kimi-cli', {}, '.kimi/mcp.json'],
  ['kimi-cli', { env: { KIMI_SHARE_DIR: '../k' } }, 'k/mcp.json'],
  ['zcode', { files: { '.agents/mcp.json': { mcpServers: { other: { command: 'x' } } } } }, '.agents/mcp.json'],
  ['zcode', { files: { '.agents/mcp.json': { mcpServers: {} } } }, '.zcode/cli/config.json'],
  ['kiro', { env: { KIRO_HOME: '../k' } }, 'k/settings/mcp.json'],
  ['junie', { env: { JUNIE_HOME: '../j' } }, 'j/mcp/mcp.json'],
  ['goose', { env: { GOOSE_PATH_ROOT: '../g' } }, 'g/config/config.yaml'],
  ['lm-studio', { folders: ['.cache/lm-studio'] }, '.cache/lm-studio/mcp.json'],
  ['lm-studio', { env: { LMSTUDIO_HOME: '../l' }, files: { '.lmstudio-home-pointer': 'D:\\x' } }, 'l/mcp.json'],
])('%s, given %j, is set up in ~/%s', (id, options, file) => {
  const machine = machineWith(id, options);
  machine.setUp('http');
  expect(Object.keys(machine.written())).toEqual([`~/${file}`]);
});

test('LM Studio is set up where its pointer leads', () => {
  const machine = machineWith('lm-studio', { files: { '.lmstudio-home-pointer': 'D:\\模型\r\n' } });
  machine.setUp();
  expect(Object.keys(machine.written())).toEqual(['D:/模型/mcp.json']);
});

test('on macOS and Linux, Trae starts a program whose path has a space through env', () => {
  const { stdio } = clientOf('trae').dialect;
  expect(stdio('/opt/NarraLeaf Studio/studio', ['-a'])).toMatchObject({
    command: '/usr/bin/env',
    args: ['/opt/NarraLeaf Studio/studio', '-a'],
  });
  expect(stdio('/opt/studio', ['-a'])).toMatchObject({ command: '/opt/studio', args: ['-a'] });
});

test("Goose's entry is added below its other extensions, and every other byte stays", () => {
  const before = ['# 設定', 'extensions:', '  developer:', '    enabled: true # keep', '    type: builtin'];
  const entry = [
    '  narraleaf:',
    '    enabled: true',
    '    name: narraleaf',
    '    description: NarraLeaf Studio',
    '    type: streamable_http',
    `    uri: ${URL}`,
    '    headers:',
    `      Authorization: Bearer ${TOKEN}`,
    '    timeout: 1260',
  ];
  const [file] = CLIENTS.goose.user;
  const machine = machineWith('goose', { files: { [file]: [...before, 'GOOSE_MODEL: x', ''].join('\r\n') } });
  machine.setUp('http');
  expect(machine.written()).toEqual({ [`~/${file}`]: [...before, ...entry, 'GOOSE_MODEL: x', ''].join('\r\n') });
});

test('setup switches a Goose entry back on', () => {
  const files = { [CLIENTS.goose.user[0]]: { extensions: { narraleaf: { ...CLIENTS.goose.http, enabled: false } } } };
  const machine = machineWith('goose', { files });
  expect(machine.problems()).toEqual(['fail client.disabled']);
  machine.setUp();
  expect(machine.entry()).toEqual(CLIENTS.goose.http);
});

test('fx is set up under mcpServers where the author uses that key, since mcp would hide it', () => {
  const keysAfterSetup = (config) => {
    const machine = machineWith('fx', { files: { '.fx/mcp.json': config } });
    machine.setUp();
    return Object.keys(JSON.parse(machine.written()['~/.fx/mcp.json']));
  };
  expect(keysAfterSetup({})).toEqual(['mcp']);
  expect(keysAfterSetup({ mcpServers: { other: { command: 'x' } } })).toEqual(['mcpServers']);
  expect(keysAfterSetup(holding({ url: URL }))).toEqual(['mcpServers']);
});
