import { describe, expect, test } from 'vitest';
import { BUILT_IN_TOOLS } from '../../../src/model/of-studio/tools.ts';
import { AUTH, holding, machineWith, OLD_URL, STALE, STUDIO, TOKEN, URL } from './machine.ts';

const TRAE = 'AppData/Roaming/Trae/User/mcp.json';
const ANTIGRAVITY = '.gemini/config/mcp_config.json';
const WINDSURF = '.codeium/windsurf/mcp_config.json';
const KIRO = '.kiro/settings/mcp.json';
const JUNIE = '.junie/mcp/mcp.json';
const GOOSE = 'AppData/Roaming/Block/goose/config/config.yaml';
const PERMISSIONS = 'AppData/Roaming/Block/goose/config/permission.yaml';
const DEVIN = 'AppData/Roaming/devin/mcp_config.json';
const ZCODE = '.zcode/cli/config.json';
const FX = '.fx/mcp.json';

const RIGHT = { url: URL, headers: AUTH };
/** The config entry that Studio's UI offers for copying, under the label "Cursor, others". */
const SNIPPET = { type: 'http', ...RIGHT };
const GOOSE_ENTRY = { enabled: true, type: 'streamable_http', uri: URL, headers: AUTH };

const goose = (narraleaf, more) => ({ [GOOSE]: { extensions: { narraleaf }, ...more } });
const fx = (narraleaf) => ({ [FX]: { mcp: { narraleaf } } });
const withoutLimits = (problems) => problems.filter((problem) => !/call-limit|tool-cap/.test(problem));

test.each([
  ...[
    ['trae', TRAE],
    ['antigravity', ANTIGRAVITY],
    ['windsurf', WINDSURF],
    ['kiro', KIRO],
    ['junie', JUNIE],
    ['lm-studio', '.lmstudio/mcp.json'],
    ['workbuddy', '.workbuddy/mcp.json'],
  ].map(([id, file]) => [id, "Studio's snippet", { [file]: holding(SNIPPET) }]),
  [
    'windsurf',
    'a token from a variable',
    { [WINDSURF]: holding({ url: URL, headers: { Authorization: 'Bearer ${env:T}' } }) },
  ],
  ['windsurf', "Cascade's key in Cascade's file", { [WINDSURF]: holding({ serverUrl: URL, headers: AUTH }) }],
  ['windsurf', "Devin's keys", { [DEVIN]: holding({ ...RIGHT, transport: 'http' }) }],
  [
    'windsurf',
    "another server's missing file",
    { [WINDSURF]: { mcpServers: { narraleaf: RIGHT, other: { url: '${file:gone}' } } } },
  ],
  [
    'zcode',
    'older spellings',
    { [ZCODE]: { mcp: { servers: { narraleaf: { ...RIGHT, type: 'remote', enable: true, timeout: 9 } } } } },
  ],
  ['kiro', 'a token from a variable', { [KIRO]: holding({ url: URL, headers: { Authorization: 'Bearer ${T}' } }) }],
  ['goose', 'an entry with no name', goose(GOOSE_ENTRY)],
  [
    'goose',
    'a token from envs',
    goose({ ...GOOSE_ENTRY, headers: { Authorization: 'Bearer ${K}' }, envs: { K: TOKEN } }),
  ],
  [
    'goose',
    'a token from its keyring',
    goose({ ...GOOSE_ENTRY, headers: { Authorization: 'Bearer $K' }, env_keys: ['K'] }),
  ],
  ['goose', 'an empty list of tools', goose({ ...GOOSE_ENTRY, available_tools: [] })],
  [
    'goose',
    "an administrator's entry that the user switches on",
    {
      'C:\\ProgramData\\goose\\config.yaml': { extensions: { narraleaf: { ...GOOSE_ENTRY, enabled: false } } },
      ...goose({ enabled: true }),
    },
  ],
  ['fx', 'a token from a variable', fx({ type: 'http', url: URL, bearer_token_env: 'T' })],
  ['fx', 'a command as one list', fx({ type: 'local', command: [STUDIO, '--mcp-stdio'] })],
  [
    'fx',
    "an outdated project entry, over which the user's wins",
    { ...fx({ command: STUDIO, args: ['--mcp-stdio'] }), 'novel/.mcp.json': holding({ ...SNIPPET, url: OLD_URL }) },
  ],
])('%s raises no alarm for %s', (id, _, files) => {
  expect(withoutLimits(machineWith(id, { files, env: { T: TOKEN } }).problems())).toEqual([]);
});

describe('a rule that was not confirmed', () => {
  const repairable = [
    ['antigravity', 'warn client.entry-invalid', { [ANTIGRAVITY]: holding({ httpUrl: URL, headers: AUTH }) }],
    ['kiro', 'warn client.entry-invalid', { [KIRO]: holding({ ...RIGHT, type: 'sse' }) }],
    ['trae', 'warn client.entry-invalid', { [TRAE]: holding({ command: STUDIO, args: ['--mcp-stdio'] }) }],
    [
      'trae',
      'warn client.entry-invalid',
      { [TRAE]: holding({ url: URL, headers: { ...AUTH, RUN_MCP_TIMEOUT_MS: 1 } }) },
    ],
    [
      'trae',
      'warn client.shadowed',
      { [TRAE]: holding(RIGHT), 'novel/.trae/mcp.json': holding({ url: URL, headers: STALE }) },
    ],
    ['windsurf', 'warn client.entry-invalid', { [DEVIN]: holding({ serverUrl: URL, headers: AUTH }) }],
    ['junie', 'warn client.entry-misplaced', { '.junie/mcp.json': holding(RIGHT) }],
  ];

  test.each(repairable)('makes %s only give "%s", which --fix repairs', (id, problem, files) => {
    const machine = machineWith(id, { files });
    expect(withoutLimits(machine.problems())).toEqual([problem]);
    machine.repair();
    expect(withoutLimits(machine.problems())).toEqual([]);
  });

  test('only warns of an entry that is switched off', () => {
    const files = { [JUNIE]: holding({ ...RIGHT, disabled: true }) };
    expect(machineWith('junie', { files }).problems()).toEqual(['warn client.disabled']);
  });

  test('does not hide a stale token or an old port', () => {
    const files = { [KIRO]: holding({ serverUrl: OLD_URL, headers: STALE }) };
    expect(machineWith('kiro', { files }).problems()).toEqual([
      'fail client.port-mismatch',
      'fail client.token-stale',
      'warn client.entry-invalid',
    ]);
  });
});

test.each([
  ['goose', "Studio's snippet", { problem: 'unknown-type' }, goose(SNIPPET)],
  ['goose', 'the old transport', { problem: 'unknown-type' }, goose({ ...GOOSE_ENTRY, type: 'sse' })],
  ['goose', 'an entry without enabled', { key: 'enabled' }, goose({ ...GOOSE_ENTRY, enabled: undefined })],
  ['goose', 'a command without args', { key: 'args' }, goose({ enabled: true, type: 'stdio', cmd: STUDIO })],
  [
    'goose',
    'a stale token in envs',
    {},
    goose({ ...GOOSE_ENTRY, headers: { Authorization: '$K' }, envs: { K: STALE.Authorization } }),
  ],
  ['fx', "Studio's snippet", { problem: 'token-in-file' }, fx(SNIPPET)],
  ['fx', 'an address with no type', { problem: 'no-type' }, fx({ url: URL })],
  ['fx', 'an unset variable', { variable: 'T' }, fx({ type: 'http', url: URL, bearer_token_env: 'T' })],
  [
    'kiro',
    'an outdated project entry',
    { reason: 'client.port-mismatch' },
    { [KIRO]: holding(RIGHT), [`novel/${KIRO}`]: holding({ ...RIGHT, url: OLD_URL }) },
  ],
])('%s fails for %s, as its makers say, until --fix', (id, _, details, files) => {
  const machine = machineWith(id, { files });
  expect(machine.findings().filter(({ status }) => status === 'fail')).toMatchObject([{ details }]);
  machine.repair();
  expect(withoutLimits(machine.problems())).toEqual([]);
});

test("without Studio's program, --fix writes no token that would make fx refuse its file", () => {
  const files = fx({ type: 'http', url: URL, bearer_token_env: 'T' });
  const machine = machineWith('fx', { files, hasStudio: false, relayFails: true });
  machine.repair();
  expect(machine.written()).toEqual({});
});

test("fx takes a written token from a project's file, once the author has approved that server", () => {
  const problemsWith = (choices) => {
    const { cwd } = machineWith('fx').host;
    const files = { 'novel/.mcp.json': holding(SNIPPET), '.fx/settings.json': { workspaces: { [cwd]: choices } } };
    return machineWith('fx', { files }).problems().includes('fail client.disabled');
  };
  expect(problemsWith({})).toBe(true);
  expect(problemsWith({ enabledMcpjsonServers: ['narraleaf'] })).toBe(false);
  expect(problemsWith({ enableAllProjectMcpServers: true })).toBe(false);
  expect(problemsWith({ enableAllProjectMcpServers: true, disabledMcpjsonServers: ['narraleaf'] })).toBe(true);
});

describe('filters and permissions', () => {
  const denying = (...deny) => ({
    [ANTIGRAVITY]: holding(RIGHT),
    '.gemini/antigravity-cli/settings.json': { permissions: { deny } },
  });
  const never = {
    [PERMISSIONS]:
      'user:\n  always_allow: []\n  ask_before: []\n  never_allow:\n  - developer__shell # no\n  - narraleaf__agent_status\n',
  };

  test.each([
    ['kiro', 'warn client.tools-hidden', { [KIRO]: holding({ ...RIGHT, disabledTools: ['agent_status'] }) }],
    [
      'windsurf',
      'warn client.tools-hidden',
      { [WINDSURF]: holding({ ...RIGHT, disabledTools: BUILT_IN_TOOLS.map(({ name }) => name) }) },
    ],
    ['antigravity', 'fail client.tools-hidden', { [ANTIGRAVITY]: holding({ ...RIGHT, enabledTools: ['other'] }) }],
    ['antigravity', 'warn client.calls-refused', denying('command(rm)', 'mcp(narraleaf/*)')],
    ['goose', 'fail client.tools-hidden', goose({ ...GOOSE_ENTRY, available_tools: ['other'] })],
    ['goose', 'warn client.calls-refused', { ...goose(GOOSE_ENTRY, { GOOSE_MODE: 'approve' }), ...never }],
  ])('in %s give "%s", which can be lifted', (id, problem, files) => {
    const machine = machineWith(id, { files });
    expect(withoutLimits(machine.problems())).toEqual([problem]);
    machine.repair();
    expect(withoutLimits(machine.problems())).toEqual([]);
  });

  test("lifting Goose's refusal takes one line out of its list", () => {
    const machine = machineWith('goose', {
      files: { ...goose({ ...GOOSE_ENTRY, timeout: 2000 }, { GOOSE_MODE: 'approve' }), ...never },
    });
    machine.apply(machine.findings().find(({ id }) => id === 'client.calls-refused').fix.edits);
    expect(machine.written()).toEqual({
      [`~/${PERMISSIONS}`]: never[PERMISSIONS].replace('  - narraleaf__agent_status\n', ''),
    });
  });

  test("Goose's list counts for nothing in its usual mode", () => {
    expect(withoutLimits(machineWith('goose', { files: { ...goose(GOOSE_ENTRY), ...never } }).problems())).toEqual([]);
  });

  test.each([
    ['antigravity', denying('mcp(*)')],
    ['goose', goose(GOOSE_ENTRY, { GOOSE_MODE: 'chat' })],
  ])('a rule of %s that covers other servers too is left to the author', (id, files) => {
    const refusal = machineWith(id, { files })
      .findings()
      .find((each) => each.id === 'client.calls-refused');
    expect([refusal.status, refusal.fix]).toEqual(['warn', undefined]);
  });

  test.each([
    ['kiro', { [KIRO]: holding(RIGHT) }],
    ['antigravity', denying()],
    ['junie', { [JUNIE]: holding(RIGHT), '.junie/allowlist.json': { defaultBehavior: 'ask' } }],
    ['goose', goose(GOOSE_ENTRY, { GOOSE_MODE: 'smart_approve' })],
  ])('%s asks before each call until it is approved in advance, once', (id, files) => {
    const machine = machineWith(id, { files });
    const look = () => {
      const { client, reader, everywhere } = machine.observe();
      const accessTo = client.toolUse.access(reader, everywhere.servers[0]);
      const verdicts = new Set(BUILT_IN_TOOLS.map((tool) => accessTo(tool).verdict));
      return { verdicts: [...verdicts], edits: client.toolUse.preApproval(reader, everywhere.servers[0]) };
    };
    expect(look().verdicts).toEqual(['asks']);
    machine.apply(look().edits);
    expect(look()).toEqual({ verdicts: ['allowed'], edits: [] });
  });

  const allowing = (allow) => ({ ...denying(), '.gemini/antigravity-cli/settings.json': { permissions: { allow } } });
  const ruling = (rules) => ({ [JUNIE]: holding(RIGHT), '.junie/allowlist.json': { rules: { mcpTools: { rules } } } });
  const approving = (autoApprove) => ({ [KIRO]: holding({ ...RIGHT, autoApprove }) });
  const saving = (user) => ({ ...goose(GOOSE_ENTRY, { GOOSE_MODE: 'approve' }), [PERMISSIONS]: { user } });
  const GOOSE_TOOLS = BUILT_IN_TOOLS.map(({ name }) => `narraleaf__${name}`);

  test.each([
    ['kiro', approving('agent_status'), []],
    ['kiro', approving([{ tool: 'git' }]), [[{ tool: 'git' }, '*']]],
    ['goose', saving({ always_allow: [], ask_before: 'developer__shell', never_allow: [] }), []],
    ['goose', saving({ always_allow: [1], ask_before: [2], never_allow: [3] }), [[1, ...GOOSE_TOOLS], [2], [3]]],
    ['antigravity', allowing('command(git)'), []],
    ['antigravity', allowing([{ tool: 'git' }]), [[{ tool: 'git' }, 'mcp(narraleaf/*)']]],
    ['junie', ruling({ prefix: 'git:', action: 'allow' }), []],
    ['junie', ruling(['git:']), [['git:', { prefix: 'narraleaf:', action: 'allow' }]]],
  ])('approving in advance in %s loses no rule of an unexpected form (%#)', (id, files, values) => {
    const { client, reader, everywhere } = machineWith(id, { files }).observe();
    expect(client.toolUse.preApproval(reader, everywhere.servers[0]).map(({ value }) => value)).toEqual(values);
  });

  const CLAUDE = { '.claude.json': holding(SNIPPET), '.claude/settings.json': { permissions: { allow: 'Bash(git)' } } };

  test("approving in advance leaves Claude Code's rules alone if they are not a list", () => {
    const { client, reader, everywhere } = machineWith('claude-code', { files: CLAUDE }).observe();
    expect(client.toolUse.preApproval(reader, everywhere.servers[0])).toEqual([]);
  });

  const gemini = (tools, trust) => ({ '.gemini/settings.json': { ...holding({ ...SNIPPET, trust }), tools } });

  test.each([
    ['goose', saving({ always_allow: [1], never_allow: [3, 'narraleaf__agent_status'] }), [[1], [], [3]]],
    ['goose', saving({ ask_before: 'developer__shell', never_allow: ['narraleaf__agent_status'] }), undefined],
    ['gemini', gemini({ exclude: [{ tool: 'git' }, 'mcp_narraleaf_agent_status'] }), [[{ tool: 'git' }]]],
    ['gemini', gemini({ core: [{ tool: 'git' }] }, true), [[{ tool: 'git' }, 'mcp_narraleaf_*']]],
    ['gemini', gemini({ core: [], confirmationRequired: 'run_shell_command' }), undefined],
    [
      'gemini',
      {
        ...gemini({ core: [], confirmationRequired: ['mine'] }),
        'novel/.gemini/settings.json': { tools: { confirmationRequired: ['theirs'] } },
        '.gemini/trustedFolders.json': { 'C:\\': 'TRUST_FOLDER' },
      },
      [['mine', 'mcp_narraleaf_*']],
    ],
  ])('unblocking a tool in %s loses no other rule (%#)', (id, files, values) => {
    const { client, reader, here } = machineWith(id, { files }).observe();
    const accessTo = client.toolUse.access(reader, here.servers[0], here.folder);
    const { rule } = accessTo(BUILT_IN_TOOLS.find(({ name }) => name === 'agent_status'));
    expect(rule.lift?.map(({ value }) => value)).toEqual(values);
  });
});

test.each([
  ['trae', 45, { [TRAE]: holding({ url: URL, headers: { ...AUTH, RUN_MCP_TIMEOUT_MS: '45000' } }) }],
  ['antigravity', 180, { [ANTIGRAVITY]: holding(RIGHT) }],
  ['kiro', 120, { [KIRO]: holding(RIGHT) }],
  ['lm-studio', 60, { '.lmstudio/mcp.json': holding(RIGHT) }],
  ['goose', 300, goose(GOOSE_ENTRY)],
  ['fx', 60, fx({ command: STUDIO, args: ['--mcp-stdio'] })],
])('%s is said to stop waiting after %i seconds', (id, seconds, files) => {
  const limit = machineWith(id, { files })
    .findings()
    .find((each) => each.id === 'client.call-limit');
  expect(limit.details.seconds).toBe(seconds);
});

test.each([
  'AppData/Roaming/devin/config.json',
  'novel/.devin/config.local.json',
  'novel/.devin/mcp_config.local.json',
])('a stale token in ~/%s is found for Devin', (file) => {
  const files = { [file]: holding({ url: URL, headers: STALE }) };
  expect(machineWith('windsurf', { files }).problems()).toContain('fail client.token-stale');
});

test("Devin's deny rule for Studio's tools is named, and can be lifted", () => {
  const files = {
    [DEVIN]: holding(RIGHT),
    'AppData/Roaming/devin/config.json': { permissions: { deny: ['mcp__narraleaf__*'] } },
  };
  const machine = machineWith('windsurf', { files });
  expect(withoutLimits(machine.problems())).toEqual(['warn client.calls-refused']);
  machine.repair();
  expect(withoutLimits(machine.problems())).toEqual([]);
});

test.each([
  [{ enable: false }, 'fail client.disabled'],
  [{ enabled: false }, 'fail client.disabled'],
  [{ description: 'mine' }, 'warn client.entry-invalid'],
])('ZCode with %j in the entry gives "%s"', (more, problem) => {
  const files = { [ZCODE]: { mcp: { servers: { narraleaf: { ...RIGHT, ...more } } } } };
  expect(withoutLimits(machineWith('zcode', { files }).problems())).toEqual([problem]);
});

describe("Kiro's permissions.yaml", () => {
  const FILE = '.kiro/settings/permissions.yaml';
  const kiroWith = (rules) => machineWith('kiro', { files: { [KIRO]: holding(RIGHT), [FILE]: rules } });
  const mcp = (effect, more) => ({ capability: 'mcp', effect, ...more });

  test.each([
    ['refused', [mcp('deny')]],
    ['refused', [{ capability: 'all', effect: 'deny' }]],
    ['refused', [mcp('allow'), mcp('deny', { match: ['narraleaf/b*'] })]],
    ['asks', [mcp('deny', { exclude: ['narraleaf/*'] })]],
    ['asks', [mcp('deny', { match: ['other/*', 'narraleaf/buil?'] })]],
    ['asks', [{ capability: 'shell', effect: 'deny' }, 'no rule']],
    ['asks', [mcp('allow'), mcp('ask', { match: ['*/build'] })]],
    ['allowed', [mcp('allow', { match: ['narraleaf/*'] })]],
  ])('gives a build the verdict %s under %j', (verdict, rules) => {
    const { client, reader, everywhere } = kiroWith({ rules }).observe();
    expect(client.toolUse.access(reader, everywhere.servers[0])({ name: 'build' }).verdict).toBe(verdict);
  });

  test('a deny rule gets no tick, and is left to the author', () => {
    const findings = kiroWith('rules:\n  - capability: mcp\n    effect: deny\n').findings();
    expect(findings.map(({ id, status, fix }) => [id, status, fix])).toEqual([
      ['client.calls-refused', 'warn', undefined],
    ]);
  });
});
