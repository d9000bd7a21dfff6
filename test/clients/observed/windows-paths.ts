// How Codex and Claude Code on Windows treat different spellings of a project's path, such as `c:` for `C:`.
// test/windows/clients checks each row against the real client. In a row:
// - `files(project, entry)` returns the config files, given a path like `C:\…\小説Ａ Garden` and a working entry.
// - `cwd(project)` returns the spelling of the path in which the client is started.
// - `failures` lists the ids of the findings that `doctor` should fail with.
// - `isBlocked` is whether `doctor` should report that the client will not use the entry (`client.disabled`).

const lowerDrive = (path) => path.replace('C:', 'c:');
const lowerAscii = (path) => path.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
const slashes = (path) => path.replaceAll('\\', '/');
const same = (path) => path;

const TRUSTED = { trust_level: 'trusted' };
const UNTRUSTED = { trust_level: 'untrusted' };

const codex = (title, connects, projects, cwd = same) => ({
  client: 'codex',
  title,
  cwd,
  connects,
  failures: connects ? [] : ['client.disabled'],
  isBlocked: !connects,
  files: (project, narraleaf) => ({
    '.codex/config.toml': { projects: projects(project) },
    [`${project}\\.codex\\config.toml`]: { mcp_servers: { narraleaf } },
  }),
});

const claude = (title, failures, records, { cwd = same, shared = false, isBlocked = false } = {}) => ({
  client: 'claude-code',
  title,
  cwd,
  connects: failures.length === 0 && !isBlocked,
  failures,
  isBlocked,
  files: (project, narraleaf) => ({
    '.claude.json': { projects: records(slashes(project), { mcpServers: { narraleaf } }) },
    ...(shared && { [`${project}\\.mcp.json`]: { mcpServers: { narraleaf } } }),
  }),
});

const OFF = { disabledMcpServers: ['narraleaf'] };
const APPROVED = { hasTrustDialogAccepted: true, enabledMcpjsonServers: ['narraleaf'] };
const ELSEWHERE = ['client.local-scope'];
const stale = ({ mcpServers: { narraleaf } }) => ({
  mcpServers: { narraleaf: { ...narraleaf, headers: { Authorization: `Bearer ${'0ld'.repeat(14)}0` } } },
});

export const WINDOWS_PATH_ROWS = [
  codex('trust under the path as it is', true, (path) => ({ [path]: TRUSTED })),
  codex('trust in lower case', true, (path) => ({ [lowerAscii(path)]: TRUSTED })),
  codex('trust in upper case, started in c:', true, (path) => ({ [path.toUpperCase()]: TRUSTED }), lowerDrive),
  codex('trust with a full-width letter in the other case', false, (path) => ({ [path.replace('Ａ', 'ａ')]: TRUSTED })),
  codex('trust under \\\\?\\', false, (path) => ({ [`\\\\?\\${path}`]: TRUSTED })),
  codex('trust with forward slashes', false, (path) => ({ [slashes(path)]: TRUSTED })),
  codex('trust with a closing backslash', false, (path) => ({ [`${path}\\`]: TRUSTED })),
  codex('a lower-case key that distrusts', false, (path) => ({ [path]: TRUSTED, [lowerAscii(path)]: UNTRUSTED })),
  codex('a lower-case key that trusts', true, (path) => ({ [path]: UNTRUSTED, [lowerAscii(path)]: TRUSTED })),
  codex('two keys in mixed case', true, (path) => ({ [path]: UNTRUSTED, [path.toUpperCase()]: TRUSTED })),
  codex('a lower-case key with no level', true, (path) => ({ [lowerAscii(path)]: { note: 1 }, [path]: TRUSTED })),

  claude('an entry under c:, started in C:', [], (key, entry) => ({ [lowerDrive(key)]: entry })),
  claude('an entry under C:, started in c:', [], (key, entry) => ({ [key]: entry }), { cwd: lowerDrive }),
  claude('an entry under a key with backslashes', ELSEWHERE, (key, entry) => ({ [key.replaceAll('/', '\\')]: entry })),
  claude('an entry under a key with a closing slash', ELSEWHERE, (key, entry) => ({ [`${key}/`]: entry })),
  claude('an entry under a folder name in another case', ELSEWHERE, (key, entry) => ({
    [key.replace('Garden', 'garden')]: entry,
  })),
  claude('a stale entry under C: and a good one under c:', [...ELSEWHERE, 'client.token-stale'], (key, entry) => ({
    [key]: stale(entry),
    [lowerDrive(key)]: entry,
  })),
  claude(
    'an entry under c: that C: switches off',
    ELSEWHERE,
    (key, entry) => ({ [key]: OFF, [lowerDrive(key)]: entry }),
    { isBlocked: true },
  ),
  claude('an entry under c: that c: switches off', ELSEWHERE, (key, entry) => ({
    [lowerDrive(key)]: { ...entry, ...OFF },
  })),
  claude('a project entry approved under C:', [], (key) => ({ [key]: APPROVED }), { shared: true }),
  // The server is approved for `c:\…` but not `C:\…`. `doctor` only warns, because the server does work when an editor
  // starts Claude Code with a lower-case drive letter.
  claude('a project entry approved under c: only', [], (key) => ({ [lowerDrive(key)]: APPROVED }), {
    shared: true,
    isBlocked: true,
  }),
];
