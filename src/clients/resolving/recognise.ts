import { isObject, type Json } from '../../model/json.ts';
import { BRIDGE_FLAG, SERVER_NAME, type StudioLink } from '../../model/studio-link.ts';
import { looksLikeStudio } from '../../model/studio-program.ts';
import type { Entry } from '../entry.ts';

/** `NarraLeaf Studio` and the like, but not `narraleaf-docs`, which may be a server of the author's own. */
const LIKE_OUR_NAME = /^narra[ _-]?leaf(?:[ _-]?studio)?(?:[ _-]?mcp)?$/i;
const LOCAL_ADDRESS = /^https?:\/\/(?:127\.0\.0\.1|localhost|0\.0\.0\.0|\[::1\]):(\d+)(?:[/?]|$)/i;

export function isOurName(name: string): boolean {
  return name.trim().toLowerCase() === SERVER_NAME;
}

/** An entry that was pasted without its name leaves its own keys standing where servers are listed. */
export function isEntryKey(name: string): boolean {
  return /^(?:(?:http)?url|(?:http_)?headers|args)$/i.test(name);
}

/** Whether an entry is meant for Studio, going by its text alone, in whatever dialect. */
export function isMeantForStudio(name: string, raw: Json, link: StudioLink): boolean {
  if (isOurName(name)) return true;
  const words = stringsIn(raw);
  if (LIKE_OUR_NAME.test(name) && words.some((word) => word === BRIDGE_FLAG || LOCAL_ADDRESS.test(word))) return true;
  const token = link.token?.reveal();
  if (token !== undefined && words.some((word) => word.includes(token))) return true;
  if (words.includes(BRIDGE_FLAG) && words.some((word) => looksLikeStudio(word))) return true;
  return words.some((word) => isStudioAddress(word, link));
}

/** The same once variables are expanded, which can bring in the token or the port. */
export function reachesStudio(entry: Entry, link: StudioLink): boolean {
  if (entry.kind !== 'http') return false;
  const { credential } = entry;
  const token = link.token?.reveal();
  const hasToken = token !== undefined && credential.kind === 'header' && credential.value.reveal().includes(token);
  return hasToken || isStudioAddress(entry.url, link);
}

/** An address says whose entry it is only while Studio answers there: another MCP server may hold the port. */
function isStudioAddress(text: string, { endpoint, port }: StudioLink): boolean {
  const found = LOCAL_ADDRESS.exec(text)?.[1];
  return endpoint !== 'absent' && Number(found) === port;
}

/** Whether this has the one thing that an entry has in every dialect: a command or an address. */
export function looksLikeEntry(value: Json): boolean {
  return (
    isObject(value) &&
    Object.entries(value).some(([key, field]) => /^(?:command|[a-z]*url)$/i.test(key) && !isObject(field))
  );
}

/** An entry that was pasted inside this one is left out: it does not make another server ours. */
function stringsIn(value: Json): string[] {
  if (typeof value === 'string') return [value];
  if (typeof value !== 'object' || value === null) return [];
  return Object.values(value).flatMap((inner) => (looksLikeEntry(inner) ? [] : stringsIn(inner)));
}
