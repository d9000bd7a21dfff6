import { FORMS, HOME, STALE, TOKEN, URL } from '../../../support/scenario.ts';
import { ALL, call, HIDDEN, none, only, without } from './rows.ts';

const { http } = FORMS.codex;
const CONFIG = '.codex/config.toml';
const NEVER = { approval_policy: 'never' };
const TRUSTED = { projects: { [`${HOME}/work`]: { trust_level: 'trusted' } } };
const json = JSON.stringify;

/** Builds a Codex test case. `top` is merged into the root of config.toml, and `entry` into Studio's server entry. */
function row(seen, title, { top, entry, files, server, ...place } = {}) {
  const config = { mcp_servers: { narraleaf: { ...http(), ...entry } }, ...top };
  return { client: 'codex', title, server, scenario: { files: { [CONFIG]: config, ...files }, ...place }, ...seen };
}

const having = (seen, entry, top = {}) => row(seen, `${json(entry)} and ${json(top)}`, { entry, top });
const named = (seen, name, server = name) =>
  row(seen, `the name "${name}"`, { top: { mcp_servers: { [name]: http() } }, server });
const dotenv = (isRead, text, { name = 'KEY', encoding, env } = {}) =>
  row(isRead ? ALL : none('client.token-missing'), `the .env ${json(text)} ${encoding ?? ''}`, {
    top: { mcp_servers: { narraleaf: { url: URL, bearer_token_env_var: name } } },
    files: { '.codex/.env': encoding ? { text, encoding } : text },
    env,
  });
const spoiledDotenv = (text) => ({ ...dotenv(false, text), failure: 'client.token-stale' });
const plugin = (seen, title, servers, { settings = { enabled: true }, own = {} } = {}) =>
  row(seen, `a plugin ${title}`, {
    top: { mcp_servers: own, plugins: { 'nl@market': settings } },
    files: {
      '.codex/plugins/cache/market/nl/local/.codex-plugin/plugin.json': { name: 'nl' },
      '.codex/plugins/cache/market/nl/local/.mcp.json': servers,
    },
  });
const SERVERS = { mcpServers: { narraleaf: http() } };

export const CODEX_ROWS = [
  row(call('asks'), 'no rules, for a write'),
  row(call('allowed', 'lint'), 'no rules, for a read'),
  [[], ['*'], ['agent-status']].map((names) => having(HIDDEN, { enabled_tools: names })),
  having(only('lint'), { enabled_tools: ['mcp__narraleaf__build', 'lint'] }),
  having(only('lint'), { enabled_tools: ['build', 'lint'], disabled_tools: ['build'] }),
  having(without(/^build$/), { disabled_tools: ['ui_*', 'build', 'Lint'] }),
  having(ALL, { tools: { build: { enabled: false } } }),
  having(ALL, { omit_tools_from: ['deferred'] }),
  having(HIDDEN, { omit_tools_from: ['direct', 'deferred', 'code_mode'] }),
  row(without(/^lint$/), "a project's list in place of the user's", {
    top: TRUSTED,
    entry: { disabled_tools: ['build'] },
    files: { [`work/${CONFIG}`]: { mcp_servers: { narraleaf: { disabled_tools: ['lint'] } } } },
  }),

  having(call('refused'), {}, NEVER),
  having(call('allowed', 'lint'), {}, { ...NEVER, sandbox_mode: 'workspace-write' }),
  having(call('allowed'), { default_tools_approval_mode: 'approve' }, NEVER),
  having(call('allowed'), { tools: { build: { approval_mode: 'approve' } } }),
  having(call('asks'), { default_tools_approval_mode: 'approve', tools: { build: { approval_mode: 'prompt' } } }),
  having(call('refused', 'lint'), { default_tools_approval_mode: 'prompt' }, NEVER),
  having(call('allowed', 'lint'), { default_tools_approval_mode: 'writes' }),
  having(call('allowed'), { default_tools_approval_mode: 'prompt' }, { ...NEVER, sandbox_mode: 'danger-full-access' }),
  having(call('allowed'), {}, { ...NEVER, default_permissions: ':danger-full-access' }),
  having(call('refused'), {}, { ...NEVER, default_permissions: ':workspace', sandbox_mode: 'danger-full-access' }),
  row(call('allowed'), "a project's full access", {
    top: { ...NEVER, ...TRUSTED },
    files: { [`work/${CONFIG}`]: { sandbox_mode: 'danger-full-access' } },
  }),
  having(none('client.entry-invalid'), { default_tools_approval_mode: 'always' }),

  having(ALL, {}, { unknown: 1, profiles: { other: { model: 'other' } } }),
  having(none('client.setting-refused'), {}, { model_instructions_file: 'missing.md' }),
  having(none('client.setting-refused'), {}, { model_catalog_json: 'missing.json' }),
  row(ALL, 'instructions beside the config', {
    top: { model_instructions_file: 'own.md' },
    files: { '.codex/own.md': 'Write well.\n' },
  }),
  row(ALL, 'instructions under ~', {
    top: { model_instructions_file: '~/own.md' },
    files: { 'own.md': 'Write well.\n' },
  }),
  row(none('client.entry-invalid'), 'another server with no transport', {
    top: { mcp_servers: { narraleaf: http(), other: { enabled: true } } },
  }),
  row(ALL, 'another server with a refused name', {
    top: { mcp_servers: { narraleaf: http(), 'a b': { command: 'a' } } },
  }),

  ['NarraLeaf Studio', '物語', 'a+b', 'codex_apps'].map((name) => named(none('client.entry-invalid'), name)),
  named(ALL, 'narra.leaf', 'narra_leaf'),
  named(ALL, 'a:b@c/d', 'a_b_c_d'),

  [
    `\uFEFFA=1\nKEY=${TOKEN}\n`,
    `   \nKEY=${TOKEN}\n`,
    `what is this\nKEY=${TOKEN}\n`,
    `export KEY = "${TOKEN}" # it's mine\r\n`,
    `A=${TOKEN}\nKEY=\${A}`,
    `A=${TOKEN}\nKEY=$A\n`,
    `KEY=old\nKEY='${TOKEN}'\n`,
    `# it's\nKEY=${TOKEN}\n`,
    `A="one\ntwo"\nKEY=${TOKEN}\r\n`,
  ].map((text) => dotenv(true, text)),
  dotenv(true, `KEY=${TOKEN}\n`, { env: { KEY: 'old' } }),
  dotenv(true, `# é\nKEY=${TOKEN}\n`, { encoding: 'latin1' }),
  [
    `\uFEFFKEY=${TOKEN}\n`,
    `KEY: ${TOKEN}\n`,
    `KEY=${TOKEN} more\n`,
    `A=it's\nKEY=${TOKEN}\n`,
    `A=${TOKEN}\nKEY='$A'\n`,
  ].map((text) => dotenv(false, text)),
  [`KEY=${TOKEN}#more\n`, `KEY=\`${TOKEN}\`\n`].map(spoiledDotenv),
  dotenv(false, `\uFEFFKEY=${TOKEN}\n`, { encoding: 'utf16le' }),
  dotenv(false, `CODEX_KEY=${TOKEN}\n`, { name: 'CODEX_KEY' }),

  plugin(ALL, 'with a right entry', SERVERS),
  plugin(ALL, 'with bare servers', SERVERS.mcpServers),
  plugin(none('client.not-configured'), 'that is switched off', SERVERS, { settings: { enabled: false } }),
  plugin(none('client.disabled'), 'whose server is switched off', SERVERS, {
    settings: { mcp_servers: { narraleaf: { enabled: false } } },
  }),
  plugin(none('client.token-missing'), "in Claude Code's spelling", { narraleaf: FORMS['claude-code'].http() }),
  plugin(without(/^build$/), 'with a filter', SERVERS, {
    settings: { mcp_servers: { narraleaf: { disabled_tools: ['build'] } } },
  }),
  plugin(
    ALL,
    "under the author's own entry",
    { narraleaf: { ...http(URL, STALE), disabled_tools: ['build'] } },
    {
      own: { narraleaf: http() },
    },
  ),
].flat();
