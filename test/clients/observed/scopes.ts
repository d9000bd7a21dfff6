import { AUTH, HOME, holding, OLD_URL, repository, STALE, URL, worktree } from '../../support/scenario.ts';
import { CLAUDE_APPROVAL, row, trusting, withConfig, withEntry } from './rows.ts';

const REPO = repository('repo');

/** A case in which Studio is configured only in the project config file of the folder `at`. */
const alone = (verdicts, title, { at, cwd, trust, git = {} }) =>
  row(verdicts, title, (client, { http, project }) => {
    const files = {
      ...git,
      ...(client === 'claude-code' && CLAUDE_APPROVAL),
      [`${at}/${project}`]: holding(client, http()),
    };
    return { cwd, files: trust ? trusting(client, trust, files) : files };
  });

/**
 * Builds a test case with a server entry for Studio in both the user-level config and a trusted project's config. The
 * callbacks `ofUser` and `ofProject` each return one of these entries.
 */
const layered = (verdicts, title, ofUser, ofProject) =>
  row(verdicts, title, (client, { http, user, project }) => {
    const given = ofProject(http);
    const files = {
      ...(client === 'claude-code' && CLAUDE_APPROVAL),
      [user]: holding(client, ofUser(http)),
      [`work/${project}`]: typeof given === 'string' ? given : holding(client, given),
    };
    return { files: trusting(client, 'work', files) };
  });

/**
 * A case that shows opencode preferring the config file `strong` to the file `weak`. Only `strong` has Studio's current
 * port, so opencode connects only if that file wins.
 */
const beats = (verdicts, strong, weak, more = {}) =>
  row(verdicts, `${strong} over ${weak}`, (client, { http }) => ({
    cwd: 'repo/sub',
    ...more,
    files: { ...(more.files ?? REPO), [strong]: holding(client, http()), [weak]: holding(client, http(OLD_URL)) },
  }));

export const SCOPE_ROWS = [
  alone('yyyyy', 'a trusted folder', { at: 'work', cwd: 'work', trust: 'work' }),
  alone('ynynn', 'an untrusted folder', { at: 'work', cwd: 'work' }),
  alone('ynyyy', 'a folder whose parent is trusted', { at: 'a/b', cwd: 'a/b', trust: 'a' }),
  alone('ynynn', "a parent's file, without git", { at: 'a', cwd: 'a/b', trust: 'a' }),
  alone('yyyny', "the root's file, from a subfolder", { at: 'repo', cwd: 'repo/sub', trust: 'repo', git: REPO }),
  alone('ynynn', "the root's file, from a trusted subfolder", {
    at: 'repo',
    cwd: 'repo/sub',
    trust: 'repo/sub',
    git: REPO,
  }),
  alone('yyyyy', "a subfolder's file in a trusted repository", {
    at: 'repo/sub',
    cwd: 'repo/sub',
    trust: 'repo',
    git: REPO,
  }),
  alone('yyyyy', "a trusted subfolder's own file", { at: 'repo/sub', cwd: 'repo/sub', trust: 'repo/sub', git: REPO }),
  alone('ynnnn', 'a file above the repository', { at: 'a', cwd: 'a/repo', trust: 'a', git: repository('a/repo') }),
  alone('ynyyy', 'a repository whose parent is trusted', {
    at: 'a/repo',
    cwd: 'a/repo',
    trust: 'a',
    git: repository('a/repo'),
  }),
  alone('yyyny', 'a worktree of a trusted repository', {
    at: 'tree',
    cwd: 'tree',
    trust: 'repo',
    git: { ...REPO, ...worktree('repo', 'tree') },
  }),
  alone('yyyyy', 'a trusted worktree', {
    at: 'tree',
    cwd: 'tree',
    trust: 'tree',
    git: { ...REPO, ...worktree('repo', 'tree') },
  }),

  layered(
    'nnnnn',
    "a project's old port over a right user entry",
    (http) => http(),
    (http) => http(OLD_URL),
  ),
  layered(
    'nyynn',
    "a project's entry without headers",
    (http) => http(),
    (http) => http(URL, {}),
  ),
  layered(
    'y-nyy',
    "a project's header in another case",
    (http) => http(URL, STALE),
    (http) => http(URL, { authorization: AUTH.Authorization }),
  ),
  layered(
    'yyyny',
    "a project's entry that only switches on",
    (http) => http(),
    () => ({ enabled: true }),
  ),
  layered(
    'ynnny',
    "a project's entry that only switches off",
    (http) => http(),
    () => ({ enabled: false }),
  ),
  layered(
    'yyyny',
    "a project's switch over an entry that is off",
    (http) => ({ ...http(), enabled: false }),
    () => ({ enabled: true }),
  ),
  layered(
    '--y--',
    "a project's invalid entry that switches on",
    (http) => ({ ...http(), enabled: false }),
    () => ({ type: 'http', url: OLD_URL, enabled: true }),
  ),
  layered(
    'ynnny',
    "a project's entry with a wrong value",
    (http) => http(),
    (http) => http(5),
  ),
  layered(
    'yynyy',
    "a project's right entry over a wrong value",
    (http) => http(5),
    (http) => http(),
  ),
  layered(
    'ynnny',
    "a project's damaged file",
    (http) => http(),
    () => '{"narraleaf',
  ),
  layered(
    'yyyny',
    "a project's empty file",
    (http) => http(),
    () => '',
  ),
  row('yynny', "an untrusted project's damaged file", (client, { http, project }) =>
    withEntry(client, http(), { files: { [`work/${project}`]: '{"narraleaf', '.gemini/trustedFolders.json': {} } }),
  ),
  row('nnnny', "a project's right entry over a damaged user file", (client, { http, user, project }) => ({
    files: {
      ...trusting(client, 'work', CLAUDE_APPROVAL),
      [user]: '{"narraleaf',
      [`work/${project}`]: holding(client, http()),
    },
  })),
  row('--y--', "a project's address over the user's bridge", (client, { http, bridge, project }) =>
    withEntry(client, bridge, { files: { [`work/${project}`]: holding(client, http()) } }),
  ),
  row('--y--', "a project's bridge over the user's address", (client, { http, bridge, project }) =>
    withEntry(client, http(OLD_URL), { files: { [`work/${project}`]: holding(client, bridge) } }),
  ),
  row('n---y', 'a .mcp.json with no mcpServers around the entry', (client, { http }) => ({
    files: trusting(client, 'work', { ...CLAUDE_APPROVAL, 'work/.mcp.json': { narraleaf: http() } }),
  })),
  row('n---n', "a .mcp.json with VS Code's key", (client, { http }) => ({
    files: trusting(client, 'work', { ...CLAUDE_APPROVAL, 'work/.mcp.json': { servers: { narraleaf: http() } } }),
  })),
  row('n---n', 'a .mcp.json with a comment', (client, { http }) => ({
    files: trusting(client, 'work', {
      ...CLAUDE_APPROVAL,
      'work/.mcp.json': `// mine\n${JSON.stringify(holding(client, http()))}`,
    }),
  })),
  row('----y', '.github/mcp.json alone', (client, { http }) => ({
    files: trusting(client, 'work', { 'work/.github/mcp.json': holding(client, http()) }),
  })),
  row('----n', '.github/mcp.json beside a .mcp.json without our entry', (client, { http }) => ({
    files: trusting(client, 'work', {
      'work/.github/mcp.json': holding(client, http()),
      'work/.mcp.json': { mcpServers: {} },
    }),
  })),
  row('y---y', "a subfolder's file over the root's", (client, { http }) => ({
    cwd: 'repo/sub',
    files: trusting(client, 'repo', {
      ...REPO,
      ...CLAUDE_APPROVAL,
      'repo/.mcp.json': holding(client, http(OLD_URL)),
      'repo/sub/.mcp.json': holding(client, http()),
    }),
  })),
  row('n---y', "the root's old port over a right user entry, from a subfolder", (client, { http, user }) => ({
    cwd: 'repo/sub',
    files: trusting(client, 'repo', {
      ...REPO,
      ...CLAUDE_APPROVAL,
      'repo/.mcp.json': holding(client, http(OLD_URL)),
      [user]: holding(client, http()),
    }),
  })),
  row('y----', "a nearer .mcp.json that is invalid over a parent's", (client, { http }) => ({
    cwd: 'a/b',
    files: {
      ...CLAUDE_APPROVAL,
      'a/.mcp.json': holding(client, http()),
      'a/b/.mcp.json': holding(client, { url: URL }),
    },
  })),
  ...[
    ['n----', 'repo/.claude/settings.json'],
    ['y----', 'repo/.claude/settings.local.json'],
    ['y----', 'repo/sub/.claude/settings.json'],
  ].map(([verdicts, file]) =>
    row(verdicts, `an approval in ${file}, from repo/sub`, (client, { http }) => ({
      cwd: 'repo/sub',
      files: trusting(client, 'repo', {
        ...REPO,
        'repo/.mcp.json': holding(client, http()),
        [file]: { enabledMcpjsonServers: ['narraleaf'] },
      }),
    })),
  ),
  row('n----', "an approval in an untrusted project's record", (client, { http }) =>
    withConfig(
      client,
      { projects: { [`${HOME}/work`]: { enabledMcpjsonServers: ['narraleaf'] } } },
      { files: { 'work/.mcp.json': holding(client, http()) } },
    ),
  ),
  ...[
    ['n----', 'settings.json'],
    ['y----', 'settings.local.json'],
  ].map(([verdicts, name]) =>
    row(verdicts, `an approval in the ${name} of a trusted subfolder`, (client, { http }) => ({
      cwd: 'repo/sub',
      files: trusting(client, 'repo/sub', {
        ...REPO,
        'repo/.mcp.json': holding(client, http()),
        [`repo/sub/.claude/${name}`]: { enableAllProjectMcpServers: true },
      }),
    })),
  ),
  ...[
    ['y----', 'repo'],
    ['n----', 'tree'],
  ].map(([verdicts, folder]) =>
    row(verdicts, `an approval in ${folder}, from a folder in the worktree`, (client, { http }) => ({
      cwd: 'tree/sub',
      files: trusting(client, 'repo', {
        ...REPO,
        ...worktree('repo', 'tree'),
        'tree/.mcp.json': holding(client, http()),
        [`${folder}/.claude/settings.local.json`]: { enableAllProjectMcpServers: true },
      }),
    })),
  ),
  row('----n', 'a .mcp.json with a BOM', (client, { http }) => ({
    files: trusting(client, 'work', { 'work/.mcp.json': `\uFEFF${JSON.stringify(holding(client, http()))}` }),
  })),
  row('-n---', 'a CODEX_HOME that is not there', (client, { http }) =>
    withEntry(client, http(), { env: { CODEX_HOME: `${HOME}/missing` } }),
  ),

  beats('--y--', '.config/opencode/opencode.jsonc', '.config/opencode/opencode.json'),
  beats('--y--', '.config/opencode/opencode.json', '.config/opencode/config.json'),
  beats('--y--', 'repo/opencode.jsonc', 'repo/opencode.json'),
  beats('--y--', 'repo/sub/opencode.json', 'repo/opencode.jsonc'),
  beats('--y--', 'repo/.opencode/opencode.json', 'repo/sub/opencode.json'),
  beats('--y--', 'repo/.opencode/opencode.json', 'repo/sub/.opencode/opencode.json'),
  beats('--y--', 'repo/.opencode/opencode.jsonc', 'repo/.opencode/opencode.json'),
  beats('--y--', '.opencode/opencode.json', 'repo/.opencode/opencode.json'),
  beats('--y--', 'repo/opencode.json', 'custom.json', { env: { OPENCODE_CONFIG: `${HOME}/custom.json` } }),
  beats('--y--', 'custom/opencode.json', '.opencode/opencode.json', { env: { OPENCODE_CONFIG_DIR: `${HOME}/custom` } }),

  row('---n-', 'an untrusted folder whose settings turn trust off', (client, { http, user }) => ({
    files: {
      [user]: holding(client, http()),
      'work/.gemini/settings.json': { security: { folderTrust: { enabled: false } } },
    },
  })),
  row('---n-', "the user's mcp.excluded under a project's empty one", (client, { http }) =>
    withConfig(
      client,
      { ...holding(client, http()), mcp: { excluded: ['narraleaf'] } },
      { files: { 'work/.gemini/settings.json': { mcp: { excluded: [] } } } },
    ),
  ),
].flat();
