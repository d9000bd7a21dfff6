import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { emptyDraft, withEdits } from '../../src/changes/draft.ts';
import { journalFolder } from '../../src/changes/journal/journal.ts';
import { Secret } from '../../src/model/secret.ts';
import { JSONC, STRICT_JSON, TOML } from '../../src/model/syntax.ts';
import { currentHost } from '../../src/platform/host.ts';
import { commitDraft } from '../../src/workflows/changing/commit.ts';
import { createContext } from '../../src/workflows/context.ts';
import { undo } from '../../src/workflows/undo/index.ts';
import { studioSnippet } from './clients.ts';
import { ACCOUNT } from './home.ts';

export const TOKEN = 'new-token-0123456789-abcdefghij-ABCDEFGHIJK';
export const OURS = ['mcpServers', 'narraleaf'];

export function hostIn(home) {
  return { ...currentHost(), home: home.dir, account: ACCOUNT, cwd: home.dir, env: home.env };
}

/** A command context for in-process tests. With `answers` it is interactive, and prompts get those answers in order. */
export function contextIn(home, { answers } = {}) {
  const printed = [];
  const terminal = {
    interactive: answers !== undefined,
    print: (text) => printed.push(text),
    tell: (text) => printed.push(text),
    busy: (_label, work) => work(() => {}),
    async confirm(question) {
      printed.push(question);
      return answers.shift();
    },
  };
  const context = createContext({ lang: 'en', json: true }, hostIn(home));
  // Pretend that the check of whether the relay starts has passed. That check runs a copy of the CLI, which works only
  // when the CLI is bundled. test/relay/copy.test.ts tests the real check.
  context.run.relayTrial = Promise.resolve(undefined);
  return { ...context, terminal, output: () => printed.join('\n') };
}

export function targetsIn(home) {
  return {
    claude: {
      file: home.at('.claude.json'),
      syntax: STRICT_JSON,
      owner: 'claude-code',
      scope: 'user',
      lock: home.at('.claude.json.lock'),
    },
    cursor: { file: home.at('.cursor/mcp.json'), syntax: JSONC, owner: 'cursor', scope: 'user' },
    codex: { file: home.at('.codex/config.toml'), syntax: TOML, owner: 'codex', scope: 'user' },
  };
}

export function entryOn(port, token = TOKEN) {
  return studioSnippet('claude-code', { url: `http://127.0.0.1:${port}/mcp`, token });
}

/** An edit that sets the `narraleaf` server entry, with its token wrapped as a `Secret`. */
export function setEntry(target, port = 12_345, keys = OURS) {
  const value = { ...entryOn(port), headers: { Authorization: new Secret(`Bearer ${TOKEN}`) } };
  return { kind: 'set', target, path: keys, value };
}

export function draftOf(home, edits) {
  const drafted = withEdits(emptyDraft(hostIn(home)), edits);
  expect(drafted).toMatchObject({ ok: true });
  return drafted.draft;
}

/**
 * Applies edits to the files on disk. `edits` is an array, or the result of `draftOf`. For `undo`, each call counts as
 * a separate run of the CLI, unless the calls share a `context`.
 */
export function commit(home, edits, { context = contextIn(home), ...options } = {}) {
  const draft = Array.isArray(edits) ? draftOf(home, edits) : edits;
  return commitDraft(context, draft, { command: 'setup', consent: 'given', dryRun: false, ...options });
}

export function undoIn(home, options = {}) {
  return undo(contextIn(home), { yes: true, dryRun: false, ...options });
}

export function journalIn(home) {
  return journalFolder(hostIn(home));
}

/** A snapshot of the home's files, without this program's data folder and its parent folders. */
export function userFiles(home) {
  const data = path.relative(home.dir, path.dirname(journalIn(home)));
  const isOurs = (name) => name.startsWith(data) || data.startsWith(name + path.sep);
  return Object.fromEntries(Object.entries(home.snapshot()).filter(([name]) => !isOurs(name)));
}

/** Backdates the locks that a killed run left, so that they count as stale without waiting. */
export function ageLocks(home) {
  for (const lock of [`${journalIn(home)}.lock`, home.at('.claude.json.lock')]) {
    if (fs.existsSync(lock)) fs.utimesSync(lock, new Date(0), new Date(0));
  }
}

/**
 * Refreshes a lock's modification time every second until the test ends, so that the lock never looks stale. `aheadMs`
 * sets that time in the future, as if the lock's owner had a fast clock.
 */
export function keepLock(lock, aheadMs = 0) {
  const refresh = () => fs.utimesSync(lock, new Date(), new Date(Date.now() + aheadMs));
  refresh();
  const timer = setInterval(refresh, 1000);
  onTestFinished(() => clearInterval(timer));
}

export function problemsOf({ changes }) {
  return changes.map(({ error }) => error?.code);
}

/** Writes configs with Studio's token and port for Claude Code, Codex (with comments) and Cursor. */
export function connectClients(home, { port, token }) {
  home.write('.claude.json', { numStartups: 3, mcpServers: { narraleaf: entryOn(port, token) } });
  home.write('.cursor/mcp.json', { mcpServers: { narraleaf: { ...entryOn(port, token), type: undefined } } });
  home.write(
    '.codex/config.toml',
    `# 私の設定\r\n[mcp_servers.narraleaf]\r\nurl = "http://127.0.0.1:${port}/mcp" # ours\r\nhttp_headers = { Authorization = "Bearer ${token}" }\r\n`,
  );
}

/** The ports in Studio's settings and in the Claude Code, Codex and Cursor configs, in that order. */
export function portsIn(home) {
  const clients = ['.claude.json', '.codex/config.toml', '.cursor/mcp.json'];
  return [
    home.readJson(path.join(home.profileDir, 'agent-mcp.json')).port,
    ...clients.map((file) => Number(/127\.0\.0\.1:(\d+)/.exec(home.read(file))[1])),
  ];
}
