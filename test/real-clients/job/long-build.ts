import fs from 'node:fs';
import { clientOf } from '../../../src/clients/index.ts';
import { changeValues } from '../../../src/config-file/edit.ts';
import { syntaxByName } from '../../../src/config-file/formats.ts';
import { readConfig } from '../../../src/config-file/read.ts';

/** In some clients the limit also bounds a server's start, so it leaves time for that on a busy machine. */
const SHORT_LIMIT_MS = 8000;
const SHORT_WAIT_S = 2;
const MARGIN_MS = 3000;
/** Past the 300 s after which Node's `fetch` gives up, and Kimi Code sends a call again. */
const FULL_BUILD_MS = 330_000;

/** Variables that stand in for a client's default limit: one in the entry still wins over them. */
const DEFAULT_LIMIT_VARIABLES = { 'claude-code': 'MCP_TOOL_TIMEOUT' };

/**
 * Gives `{buildMs, env}` for a build that outlasts the client's limit. With `--slow` that is its real limit, and nothing
 * is changed. Otherwise the limit is shortened, in a way that leaves the cure to what `setup` wrote:
 * - an entry that raises the limit stays as it is, and the client's default is lowered;
 * - a relay entry gets a short limit and a shorter wait, and the relay has to carry the call.
 */
export function outlastLimit(id, { home, changes }) {
  const { defaults = {}, setting } = clientOf(id).toolUse?.callLimit ?? {};
  if (process.env.NARRALEAF_SLOW) {
    const limits = Object.values(defaults).filter((ms) => ms < 20 * 60_000);
    return { buildMs: Math.max(FULL_BUILD_MS, ...limits.map((ms) => ms + MARGIN_MS)), env: {} };
  }

  const buildMs = SHORT_LIMIT_MS + MARGIN_MS;
  const relay = changes.flatMap(({ file }) => relayEntryIn(file.replace(/^~/, home.dir))).at(0);
  if (!relay) {
    if (!DEFAULT_LIMIT_VARIABLES[id])
      throw new Error(`${id} has no relay, and no known way to lower its default limit.`);
    return { buildMs, env: { [DEFAULT_LIMIT_VARIABLES[id]]: String(SHORT_LIMIT_MS) } };
  }

  const { file, path, words } = relay;
  const otherWords = words.filter((word, at) => !word.startsWith('--wait-limit') && words[at - 1] !== '--wait-limit');
  const entryPath = path.slice(0, path.lastIndexOf('narraleaf') + 1);
  const edits = [
    { path, value: [...otherWords, `--wait-limit=${SHORT_WAIT_S}`] },
    ...(setting ? [{ path: [...entryPath, setting.key], value: SHORT_LIMIT_MS / setting.unitMs }] : []),
  ];
  fs.writeFileSync(file, changeValues(fs.readFileSync(file), syntaxByName(file), edits));
  return { buildMs, env: {} };
}

/** Where a config file has the relay's arguments, whatever its dialect calls them. */
function relayEntryIn(file) {
  const search = (value, path) => {
    if (Array.isArray(value)) return value.includes('relay') ? [{ file, path, words: value }] : [];
    if (typeof value !== 'object' || value === null) return [];
    return Object.entries(value).flatMap(([key, member]) => search(member, [...path, key]));
  };
  return /\.(?:jsonc?|toml|ya?ml)$/.test(file)
    ? search(readConfig(fs.readFileSync(file), syntaxByName(file)).value, [])
    : [];
}
