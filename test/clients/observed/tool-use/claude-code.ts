import { FORMS, HOME, repository, STALE, TOKEN, URL } from '../../../support/scenario.ts';
import { ALL, call, HIDDEN, none, without } from './rows.ts';

const { http } = FORMS['claude-code'];
const SETTINGS = '.claude/settings.json';
const OURS = 'mcp__narraleaf';
const DENY = { permissions: { deny: [OURS] } };
const ALLOW = { permissions: { allow: [OURS] } };
const DONT_ASK = { permissions: { defaultMode: 'dontAsk' } };
const TRUSTED = { projects: { [`${HOME}/work`]: { hasTrustDialogAccepted: true } } };
const FROM_VARIABLE = { mcpServers: { narraleaf: http(URL, { Authorization: 'Bearer ${NL_KEY}' }) } };
const SERVERS = { mcpServers: { narraleaf: http() } };
const json = JSON.stringify;

/** Builds a test case whose `~/.claude.json` has a working entry for Studio. `user` adds or replaces top-level keys. */
function row(seen, title, files = {}, { user, server, ...place } = {}) {
  const scenario = { files: { '.claude.json': { ...SERVERS, ...user }, ...files }, ...place };
  return { client: 'claude-code', title, server, scenario, ...seen };
}

const settings = (seen, value) => row(seen, `the settings ${json(value)}`, { [SETTINGS]: value });
const permissions = (seen, value) => settings(seen, { permissions: value });
const denying = (seen, rules) => rules.map((rule) => permissions(seen, { deny: [rule] }));
const allowing = (seen, rules) => rules.map((rule) => permissions(seen, { defaultMode: 'dontAsk', allow: [rule] }));

/** Returns the files of an installed Claude Code plugin. `inside` holds extra files for the plugin's folder. */
export function claudePlugin(inside, more = { enabledPlugins: { 'nl@market': true } }) {
  const folder = '.claude/plugins/cache/market/nl/1.0.0';
  const own = Object.entries({ '.claude-plugin/plugin.json': { name: 'nl' }, ...inside });
  return {
    [SETTINGS]: more,
    '.claude/plugins/installed_plugins.json': {
      version: 2,
      plugins: { 'nl@market': [{ scope: 'user', installPath: `${HOME}/${folder}`, version: '1.0.0' }] },
    },
    '.claude/plugins/known_marketplaces.json': {
      market: {
        source: { source: 'github', repo: 'example/market' },
        installLocation: `${HOME}/.claude/plugins/marketplaces/market`,
        lastUpdated: '2026-12-01T00:00:00.000Z',
      },
    },
    '.claude/plugins/marketplaces/market/.claude-plugin/marketplace.json': {
      name: 'market',
      owner: { name: 'example' },
      plugins: [{ name: 'nl', source: './nl' }],
    },
    ...Object.fromEntries(own.map(([file, value]) => [`${folder}/${file}`, value])),
  };
}

const plugin = (seen, title, files) =>
  row(seen, `a plugin ${title}`, files, { user: { mcpServers: {} }, server: 'plugin_nl_narraleaf' });
const named = (seen, name, server, files) =>
  row(seen, `the name "${name}" and ${json(files ?? {})}`, files, { user: { mcpServers: { [name]: http() } }, server });
const needsAuth = (seen, minutes, more) =>
  row(seen, `a needs-auth note of ${minutes} minutes ${json(more ?? {})}`, {
    // Use `toJSON` so that the timestamp is computed when the test writes the file, not when this module loads.
    '.claude/mcp-needs-auth-cache.json': {
      toJSON: () => ({ narraleaf: { timestamp: Date.now() - minutes * 60_000, ...more } }),
    },
  });

export const CLAUDE_CODE_ROWS = [
  row(call('asks', 'lint'), 'no rules'),
  denying(HIDDEN, [OURS, `${OURS}__*`, 'mcp__*', '*', 'mcp__narra*']),
  denying(without(/^ui_/), [`${OURS}__ui_*`]),
  denying(without(/^build$/), [`${OURS}__build`, 'mcp__*__build', '*build']),
  denying(ALL, [`${OURS}-docs`, `${OURS}__`, `${OURS}()`, `${OURS}__build(*)`, `${OURS}__buil?`, ` ${OURS}`]),
  denying(ALL, ['mcp__NarraLeaf', 'narraleaf', 'mcp', 'mcp__*leaf']),
  allowing(call('allowed'), [OURS, `${OURS}__*`, `${OURS}__b*`]),
  allowing(call('refused'), [`${OURS}*`, 'mcp__*', '*', `${OURS}__build(*)`]),
  settings(call('refused', 'lint'), DONT_ASK),
  permissions(call('refused'), { defaultMode: 'dontAsk', allow: [OURS], ask: [`${OURS}__b*`] }),
  permissions(call('asks'), { allow: [OURS], ask: ['mcp__*'] }),
  permissions(HIDDEN, { deny: [OURS], allow: [`${OURS}__build`] }),
  permissions(HIDDEN, { deny: [OURS, 5] }),
  ['default', 'manual', 'acceptEdits', 'auto', 'plan', 'dontAsk'].map((defaultMode) =>
    permissions(HIDDEN, { deny: [OURS], defaultMode }),
  ),
  settings(call('asks'), { defaultMode: 'dontAsk', disallowedTools: [OURS] }),
  row(ALL, 'rules in the user file', {}, { user: DENY }),
  row(
    ALL,
    'disallowedTools in the entry',
    {},
    { user: { mcpServers: { narraleaf: { ...http(), disallowedTools: ['build'] } } } },
  ),
  ['CLAUDE_CODE_SAFE_MODE', 'CLAUDE_CODE_SIMPLE'].map((name) => row(HIDDEN, name, {}, { env: { [name]: '1' } })),

  row(HIDDEN, "an untrusted project's deny", { [`work/${SETTINGS}`]: DENY }),
  row(call('asks'), "an untrusted project's allow", { [`work/${SETTINGS}`]: ALLOW }),
  row(call('allowed'), "a trusted project's allow", { [`work/${SETTINGS}`]: ALLOW }, { user: TRUSTED }),
  row(call('allowed'), 'a personal allow in an untrusted project', { 'work/.claude/settings.local.json': ALLOW }),
  row(call('refused'), "a project's dontAsk", { [`work/${SETTINGS}`]: DONT_ASK }),
  row(call('asks'), "a project's mode over the user's", {
    [SETTINGS]: DONT_ASK,
    [`work/${SETTINGS}`]: { permissions: { defaultMode: 'default' } },
  }),
  row(ALL, 'settings.local.json in the home folder', { '.claude/settings.local.json': DENY }),
  row(
    ALL,
    "a deny at the repository's root",
    { ...repository('work'), [`work/${SETTINGS}`]: DENY },
    { cwd: 'work/sub' },
  ),
  row(
    HIDDEN,
    "a personal deny at the repository's root",
    { ...repository('work'), 'work/.claude/settings.local.json': DENY },
    { cwd: 'work/sub' },
  ),

  [{ model: 5 }, { env: 'x' }, { cleanupPeriodDays: 'x' }].map((wrong) => settings(ALL, { ...DENY, ...wrong })),
  permissions(ALL, { deny: [OURS], defaultMode: 'never' }),
  permissions(ALL, { deny: OURS }),
  settings(HIDDEN, { ...DENY, unknown: 1 }),
  row(ALL, 'a deny after a comment', { [SETTINGS]: `// Mine.\n${json(DENY)}` }),
  row(ALL, 'a deny with a trailing comma', { [SETTINGS]: json(DENY).replace(']', ',]') }),
  row(HIDDEN, 'a deny after a BOM', { [SETTINGS]: `\uFEFF${json(DENY)}` }),
  row(HIDDEN, 'a deny in UTF-16', { [SETTINGS]: { text: `\uFEFF${json(DENY)}`, encoding: 'utf16le' } }),
  row(HIDDEN, 'a deny beside a Latin-1 byte', {
    [SETTINGS]: { text: json({ ...DENY, note: 'é' }), encoding: 'latin1' },
  }),
  row(ALL, 'a Latin-1 byte in the user file', {
    '.claude.json': { text: json({ note: 'é', ...SERVERS }), encoding: 'latin1' },
  }),
  row(ALL, "the token's variable in the user file", {}, { user: { ...FROM_VARIABLE, env: { NL_KEY: TOKEN } } }),
  row(
    none('client.settings-ignored'),
    "the token's variable after a comment",
    { [SETTINGS]: `// Mine.\n${json({ env: { NL_KEY: TOKEN } })}` },
    { user: FROM_VARIABLE },
  ),
  row(
    none('client.settings-ignored'),
    "the token's variable beside a wrong value",
    { [SETTINGS]: { model: 5, env: { NL_KEY: TOKEN } } },
    { user: FROM_VARIABLE },
  ),
  row(
    ALL,
    'invalid entries of other servers',
    {},
    { user: { mcpServers: { narraleaf: http(), a: 5, b: { type: 'x' } } } },
  ),
  row(
    none('client.entry-misplaced'),
    'the only entry in mcp_settings.json',
    { '.claude/mcp_settings.json': SERVERS },
    { user: { mcpServers: {} } },
  ),

  named(HIDDEN, 'NarraLeaf Studio', 'NarraLeaf_Studio', {
    [SETTINGS]: { permissions: { deny: ['mcp__NarraLeaf_Studio'] } },
  }),
  named(ALL, 'NarraLeaf Studio', 'NarraLeaf_Studio', {
    [SETTINGS]: { permissions: { deny: ['mcp__NarraLeaf Studio'] } },
  }),
  named(ALL, '物語', '__'),
  named(none('client.entry-invalid'), 'workspace', 'workspace'),

  plugin(ALL, 'with .mcp.json', claudePlugin({ '.mcp.json': SERVERS })),
  plugin(ALL, 'with bare servers in .mcp.json', claudePlugin({ '.mcp.json': SERVERS.mcpServers })),
  plugin(
    ALL,
    'with servers in its manifest',
    claudePlugin({ '.claude-plugin/plugin.json': { name: 'nl', ...SERVERS } }),
  ),
  plugin(
    ALL,
    'whose manifest names a file',
    claudePlugin({ '.claude-plugin/plugin.json': { name: 'nl', mcpServers: './own.json' }, 'own.json': SERVERS }),
  ),
  plugin(ALL, 'among the skills', {
    '.claude/skills/nl/.claude-plugin/plugin.json': { name: 'nl' },
    '.claude/skills/nl/.mcp.json': SERVERS,
  }),
  plugin(none('client.not-configured'), 'that is not switched on', claudePlugin({ '.mcp.json': SERVERS }, {})),
  plugin(
    HIDDEN,
    'that is denied',
    claudePlugin(
      { '.mcp.json': SERVERS },
      { enabledPlugins: { 'nl@market': true }, permissions: { deny: ['mcp__plugin_nl_narraleaf'] } },
    ),
  ),
  row(none('client.token-stale'), "a stale entry beside a plugin's", claudePlugin({ '.mcp.json': SERVERS }), {
    user: { mcpServers: { narraleaf: http(URL, STALE) } },
  }),

  needsAuth(none('client.disabled'), 1),
  needsAuth(none('client.disabled'), 30, { ttlMs: 3_600_000 }),
  needsAuth(ALL, 16),
  needsAuth(ALL, -60),
].flat();
