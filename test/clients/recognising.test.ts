import { expect, test } from 'vitest';
import { makeHome } from '../support/home.ts';
import { FORMS, HOME, holding, layOut, OLD_URL, ourVerdict, STALE, URL } from '../support/scenario.ts';

/** Values for the test configs. Fixed ports are safe here, because these tests never open a connection. */
const FACTS = { PORT: 20_001, OLD_PORT: 20_002, TOKEN: 'Kq3vXw9LmT2pRz7YbN4cHd8FgJ5sAe1UoWi6Bt0MnCx' };
const { http } = FORMS['claude-code'];

function failures(client, scenario) {
  const home = makeHome();
  return ourVerdict(home, client, layOut(home, scenario, FACTS), FACTS).failures;
}

const withServers = (mcpServers) => failures('claude-code', { files: { '.claude.json': { mcpServers } } });

test.each(['narraleaf-studio', 'NarraLeaf Studio', 'narraleaf_mcp'])('an outdated entry named %s is ours', (name) => {
  expect(withServers({ [name]: http(OLD_URL, STALE) })).toEqual(['client.port-mismatch', 'client.token-stale']);
});

test("a server of the author's own with a name like ours is not", () => {
  expect(withServers({ 'narraleaf-docs': http(OLD_URL, STALE) })).toEqual(['client.not-configured']);
});

test('an entry that was pasted without its name is misplaced', () => {
  expect(withServers(http())).toEqual(['client.entry-misplaced']);
});

test("with CODEX_HOME elsewhere, Codex's usual file is misplaced rather than an untrusted project's", () => {
  const files = { '.codex/config.toml': holding('codex', FORMS.codex.http()) };
  expect(failures('codex', { files, cwd: '.', env: { CODEX_HOME: `${HOME}/missing` } })).toEqual([
    'client.entry-misplaced',
  ]);
});

test('a Host header that Studio refuses makes the entry invalid', () => {
  expect(withServers({ narraleaf: http(URL, { ...http().headers, Host: 'studio.test' }) })).toEqual([
    'client.entry-invalid',
  ]);
});
