import { expect, test } from 'vitest';
import { emptyDraft } from '../../src/changes/draft.ts';
import { clientOf } from '../../src/clients/index.ts';
import { createReader } from '../../src/clients/reading/reader.ts';
import { currentHost } from '../../src/platform/host.ts';
import { draftEdits } from '../../src/workflows/changing/draft-edits.ts';
import { makeHome } from '../support/home.ts';
import { FORMS, GEMINI_TRUST, layOut, OLD_URL, ourVerdict, STALE, URL } from '../support/scenario.ts';

/** Fixed ports are safe: these tests only read config files, and never open a connection. */
const FACTS = { PORT: 20_001, OLD_PORT: 20_002, TOKEN: 'Kq3vXw9LmT2pRz7YbN4cHd8FgJ5sAe1UoWi6Bt0MnCx' };
const { http } = FORMS['claude-code'];
const LANGUAGE_SERVER = { lsp: { narraleaf: { command: ['story-lsp', '--stdio'] } } };
const OWN_KEY = { Authorization: 'Bearer mine' };

function failures(client, config) {
  const home = makeHome();
  const files = { ...GEMINI_TRUST, [FORMS[client].user]: config };
  return ourVerdict(home, client, layOut(home, { files }, FACTS), FACTS).failures;
}

test.for([
  ['a language server with our name', 'opencode', LANGUAGE_SERVER],
  ['a model provider with our name', 'codex', { model_providers: { narraleaf: { base_url: 'https://llm.example' } } }],
  ['a model provider on this computer', 'codex', { model_providers: { narraleaf: { base_url: OLD_URL } } }],
  ['a variable called URL', 'gemini', { mcpServers: { backup: { env: { URL } } } }],
  ['a header called Url', 'gemini', { mcpServers: { backup: { headers: { Url: URL } } } }],
  ['a gateway’s own list', 'claude-code', { mcpServers: { hub: { command: 'hub', servers: { narraleaf: http() } } } }],
  ['a like name with its own port and key', 'claude-code', { mcpServers: { 'narraleaf-mcp': http(OLD_URL, OWN_KEY) } }],
])('%s is not our entry', ([, client, config]) => {
  expect(failures(client, config)).toEqual(['client.not-configured']);
});

test.for([
  ['under another client’s key', { servers: { narraleaf: http('https://wrong.example', {}) } }],
  ['at the top of the file', { narraleaf: http('https://wrong.example', {}) }],
  ['under any key, with an old port and token', { tools: { narraleaf: http(OLD_URL, STALE) } }],
])('our entry %s is misplaced', ([, config]) => {
  expect(failures('claude-code', config)).toEqual(['client.entry-misplaced']);
});

test('a like name at Studio’s old default port is ours', () => {
  const mcpServers = { 'narraleaf-mcp': http('http://127.0.0.1:54080/mcp', {}) };
  expect(failures('claude-code', { mcpServers })).toContain('client.port-mismatch');
});

test.for([[['lsp']], [['lsp', 'narraleaf']], [['lsp', 'narraleaf', 'command']]])(
  'no plan may remove %j from a language server with our name',
  ([path]) => {
    const home = makeHome();
    home.write(FORMS.opencode.user, LANGUAGE_SERVER);
    const host = { ...currentHost(), home: home.dir, cwd: home.dir, env: home.env };
    const { target } = clientOf('opencode').destinations(createReader(host)).user;
    const link = { port: FACTS.PORT, endpoint: 'serving' };
    expect(draftEdits(emptyDraft(host), [{ kind: 'remove', target, path }], link).ok).toBe(false);
  },
);
