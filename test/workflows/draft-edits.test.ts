import { expect, test } from 'vitest';
import { emptyDraft } from '../../src/changes/draft.ts';
import { Secret } from '../../src/model/secret.ts';
import { STRICT_JSON } from '../../src/model/syntax.ts';
import { draftEdits } from '../../src/workflows/changing/draft-edits.ts';
import { hostIn } from '../support/changes.ts';
import { bearer } from '../support/clients.ts';
import { makeHome } from '../support/home.ts';

const TOKEN = 'Kq3vXw9LmT2pRz7YbN4cHd8FgJ5sAe1UoWi6Bt0MnCx';
const URL = 'http://127.0.0.1:20001/mcp';
const http = (url, headers) => ({ type: 'http', url, headers });
const BACKUP = { command: 'node', args: ['b.js', URL], env: { STUDIO_URL: URL, TOKEN } };

/**
 * Returns `[canDelete, canOverwrite]`: whether `draftEdits` accepts removing, and overwriting, the key at `path` in a
 * .claude.json that holds the MCP servers in `servers`.
 */
function isPlanned(servers, path) {
  const home = makeHome();
  const file = home.write('.claude.json', { mcpServers: servers });
  const link = { profileDir: home.profileDir, standardProfileDir: home.profileDir, port: 20_001, endpoint: 'serving' };
  const target = { file, syntax: STRICT_JSON, owner: 'claude-code', scope: 'user' };
  return [{ kind: 'remove' }, { kind: 'set', value: {} }].map(
    (edit) =>
      draftEdits(emptyDraft(hostIn(home)), [{ ...edit, target, path }], { ...link, token: new Secret(TOKEN) }).ok,
  );
}

test.each([
  ['another server', { backup: BACKUP }, ['mcpServers', 'backup']],
  ['a value inside it', { backup: BACKUP }, ['mcpServers', 'backup', 'env', 'TOKEN']],
  ['a new key inside it', { backup: BACKUP }, ['mcpServers', 'backup', 'narraleaf']],
  ['the list that holds it', { backup: BACKUP, narraleaf: http(URL) }, ['mcpServers']],
  ['a list in brackets that holds it', [{ name: 'backup', ...BACKUP }], ['mcpServers']],
  ['settings for a server of another file', { backup: { timeout: 5 } }, ['mcpServers', 'backup']],
  ["a remote server with Studio's token", { x: http('https://a.example/mcp', bearer(TOKEN)) }, ['mcpServers', 'x']],
])('no plan takes an edit of %s', (_, servers, path) => {
  expect(isPlanned(servers, path)).toEqual([false, false]);
});

test.each([
  ['our name', 'narraleaf', { command: 'anything' }],
  ["Studio's address", 'x', http(URL)],
  ["Studio's address, in another dialect", 'x', { serverUrl: URL }],
  ["Studio's token for an old port", 'x', http('http://localhost:54080/mcp', bearer(TOKEN))],
  ["Studio's bridge", 'x', { command: 'cmd', args: ['/c', 'C:\\Apps\\NarraLeaf Studio.exe', '--mcp-stdio'] }],
  ['mcp-remote to Studio', 'x', { command: 'npx', args: ['-y', 'mcp-remote', URL] }],
])('an entry with %s may be changed', (_, name, entry) => {
  expect(isPlanned({ backup: BACKUP, [name]: entry }, ['mcpServers', name])).toEqual([true, true]);
});
