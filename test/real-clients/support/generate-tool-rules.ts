import fc from 'fast-check';
import { REAL_CLIENTS, trusting } from '../../clients/observed/rows.ts';
import { FORMS, holding, render, repository, TOKEN, URL } from '../../support/scenario.ts';
import { merge } from './generate.ts';
import { mostly } from './mostly.ts';

// Generates setups with a correct Studio entry, so that tool filters, permission rules and the client's other files
// (settings, policies, .env) decide which tools the model is offered.

const PROJECT = 'novels/庭 garden';
const CWD = `${PROJECT}/chapter`;
const BARE = ['build', 'lint', 'agent_status', 'ui_show', 'Build', 'ui_*', '*', 'status'];

const oneOf = (...values) => fc.constantFrom(...values);
const listOf = (values) => fc.uniqueArray(oneOf(...values), { maxLength: 3 });
const tableOf = (keys, values) =>
  fc
    .array(fc.tuple(oneOf(...keys), oneOf(...values)), { minLength: 1, maxLength: 3 })
    .map((pairs) => Object.fromEntries(pairs));
/** Generates objects with a random subset of `fields`. A field is `odds` times as likely to be absent as present. */
const someOf = (fields, odds = 1) =>
  fc
    .record(Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, mostly(undefined, [value], odds)])))
    .map((value) => JSON.parse(JSON.stringify(value)));
/** Generates one or two `[path, content]` pairs, with the path from `paths` and the content from `value`. */
const filesOf = (paths, value) => fc.array(fc.tuple(oneOf(...paths), value), { minLength: 1, maxLength: 2 });

const SAVING = mostly(
  (text) => text,
  [
    (text) => `\uFEFF${text}`,
    (text) => text.replaceAll('\n', '\r\n'),
    (text) => `${text.startsWith('{') ? '//' : '#'} 私のメモ\n${text}`,
    (text) => text.replace(/\n\}\n$/, ',\n}\n'),
    (text) => text.slice(0, -4),
  ],
  2,
);
const DOTENV = oneOf(
  `KEY=${TOKEN}\n`,
  `\uFEFFKEY=${TOKEN}\n`,
  `   \nKEY=${TOKEN}\r\n`,
  `export KEY = "${TOKEN}" # mine\n`,
  `KEY: ${TOKEN}\n`,
  `KEY=${TOKEN}#mine\n`,
  `KEY=old\nKEY='${TOKEN}'\n`,
  `# KEY=${TOKEN}\n`,
);

const CLAUDE_RULES = [
  'mcp__narraleaf',
  'mcp__narraleaf__*',
  'mcp__narraleaf__build',
  'mcp__narraleaf__ui_*',
  'mcp__narraleaf-docs',
  'mcp__*_list',
  'mcp__narraleaf__lint(x)',
  'build',
  'WebFetch',
];
const CODEX_FILTERS = someOf({ enabled_tools: listOf(BARE), disabled_tools: listOf(BARE) });
const OPENCODE_PATTERNS = [
  'narraleaf*',
  'narraleaf_*',
  'narraleaf_ui_*',
  'narraleaf_b?ild',
  '*_list',
  'narraleaf',
  'n*',
  'build',
];
const OPENCODE_RULES = {
  tools: tableOf(OPENCODE_PATTERNS, [true, false, false]),
  permission: tableOf(OPENCODE_PATTERNS, [
    'allow',
    'ask',
    'deny',
    'deny',
    { '*': 'deny' },
    { '*': 'deny', x: 'allow' },
  ]),
};
const GEMINI_PATTERNS = [
  'mcp_narraleaf_*',
  'mcp_narraleaf_build',
  'mcp_narraleaf_lint',
  'mcp_narraleaf_ui_*',
  'mcp_*',
  'build',
  'narraleaf__test',
];
const GEMINI_POLICY = fc
  .array(
    fc.tuple(
      oneOf(
        'toolName = "mcp_*"',
        'toolName = "mcp_narraleaf_build"',
        'toolName = "lint"',
        'toolName = "*"\nmcpName = "narraleaf"',
        'toolName = ["lint", "test"]\nmcpName = "narraleaf"',
        'toolName = "*"\nmcpName = "*"',
        'mcpName = "narraleaf"',
      ),
      mostly(
        '',
        [
          'toolAnnotations = { readOnlyHint = true }',
          'modes = ["plan"]',
          'argsPattern = "garden"',
          'subagent = "writer"',
        ],
        2,
      ),
      oneOf('deny', 'deny', 'allow', 'ask_user'),
      oneOf(50, 150, 220, 500),
    ),
    { minLength: 1, maxLength: 3 },
  )
  .map((rules) =>
    rules
      .map(
        ([tools, when, decision, priority]) =>
          `[[rule]]\n${tools}\n${when}\ndecision = "${decision}"\npriority = ${priority}\n`,
      )
      .join(''),
  );

/**
 * For each client, the random generators for the parts of a test setup:
 * - `entry`: extra keys for Studio's server entry.
 * - `files`: settings and policy files.
 * - `token`: a server entry that reads its token from a variable, plus the file (such as .env) that sets the variable.
 */
const PARTS = {
  'claude-code': {
    entry: someOf({ disallowedTools: listOf(BARE) }, 4),
    files: [
      filesOf(
        [
          '.claude/settings.json',
          `${CWD}/.claude/settings.json`,
          `${CWD}/.claude/settings.local.json`,
          `${PROJECT}/.claude/settings.json`,
          `${PROJECT}/.claude/settings.local.json`,
        ],
        fc.record({
          permissions: fc
            .tuple(listOf(CLAUDE_RULES), someOf({ allow: listOf(CLAUDE_RULES) }))
            .map(([deny, more]) => ({ deny, ...more })),
        }),
      ),
    ],
    token: [
      FORMS['claude-code'].http(URL, { Authorization: 'Bearer ${KEY}' }),
      fc.constant(['.claude/settings.json', { env: { KEY: TOKEN } }]),
    ],
  },
  codex: {
    entry: CODEX_FILTERS,
    files: [
      mostly(
        [],
        [
          filesOf(
            [`${PROJECT}/.codex/config.toml`, `${CWD}/.codex/config.toml`],
            CODEX_FILTERS.map((keys) => holding('codex', keys)),
          ),
        ],
        1,
      ),
    ],
    token: [{ url: URL, bearer_token_env_var: 'KEY' }, fc.tuple(oneOf('.codex/.env'), DOTENV)],
  },
  opencode: {
    entry: fc.constant({}),
    files: [
      filesOf(
        [
          FORMS.opencode.user,
          '.config/opencode/opencode.jsonc',
          `${PROJECT}/opencode.json`,
          `${CWD}/.opencode/opencode.json`,
        ],
        fc
          .tuple(
            someOf(OPENCODE_RULES),
            mostly({}, [fc.record({ agent: fc.record({ build: someOf(OPENCODE_RULES) }) })], 2),
          )
          .map(([shared, own]) => ({ ...shared, ...own })),
      ),
    ],
  },
  gemini: {
    entry: someOf({ includeTools: listOf([...BARE, 'test(x)']), excludeTools: listOf(BARE), trust: oneOf(true) }, 3),
    files: [
      filesOf(
        [FORMS.gemini.user, `${CWD}/.gemini/settings.json`],
        fc.record({
          tools: someOf(
            Object.fromEntries(
              ['exclude', 'core', 'allowed', 'confirmationRequired'].map((key) => [key, listOf(GEMINI_PATTERNS)]),
            ),
            3,
          ),
        }),
      ),
      mostly(
        [],
        [
          filesOf(
            ['.gemini/policies/a.toml', '.gemini/policies/b.toml', `${CWD}/.gemini/policies/a.toml`],
            GEMINI_POLICY,
          ),
        ],
        1,
      ),
    ],
    token: [
      FORMS.gemini.http(URL, { Authorization: 'Bearer ${KEY}' }),
      fc.tuple(oneOf('.gemini/.env', '.env', `${PROJECT}/.env`), DOTENV),
    ],
  },
  copilot: {
    entry: someOf({ tools: listOf(BARE), excludeTools: listOf(BARE) }),
    files: [
      mostly(
        [],
        [
          filesOf(
            [
              '.copilot/settings.json',
              `${PROJECT}/.github/copilot/settings.json`,
              `${CWD}/.github/copilot/settings.local.json`,
            ],
            fc
              .tuple(listOf(['narraleaf', 'other']), someOf({ beep: oneOf(true, 'x') }, 3))
              .map(([disabledMcpServers, more]) => ({ disabledMcpServers, ...more })),
          ),
        ],
        1,
      ),
    ],
  },
};

/** Generates `count` random client setups, cycling through the clients. The same seed gives the same setups. */
export function generateToolScenarios(seed, count) {
  const ofClients = REAL_CLIENTS.map((client, index) =>
    fc.sample(scenarioFor(client), { seed: seed + index * 7919, numRuns: count, unbiased: true }),
  );
  return Array.from({ length: count }, (_, index) => ofClients[index % ofClients.length][index]);
}

function scenarioFor(client) {
  const { entry, files, token } = PARTS[client];
  return fc
    .record({
      keys: entry,
      others: fc.tuple(...files),
      tokenFile: mostly(undefined, [token?.[1]], 2),
      trust: mostly(PROJECT, [CWD, 'other'], 6),
      git: oneOf({}, repository(PROJECT), repository(PROJECT)),
      saving: fc.tuple(fc.nat(), SAVING),
    })
    .map(({ keys, others, tokenFile, trust, git, saving: [which, save] }) => {
      const { user, http } = FORMS[client];
      const all = trusting(client, trust, { [user]: holding(client, { ...(tokenFile ? token[0] : http()), ...keys }) });
      for (const [file, value] of [...others.flat(), ...(tokenFile ? [tokenFile] : [])])
        all[file] = merge(all[file], value);
      const sideFiles = Object.keys(all).filter((file) => file !== user && !file.endsWith('.env'));
      const saved = sideFiles[which % sideFiles.length];
      if (saved) all[saved] = save(typeof all[saved] === 'string' ? all[saved] : render(saved, all[saved]));
      return { client, cwd: CWD, files: { ...git, ...all } };
    });
}
