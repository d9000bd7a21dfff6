import { isObject, type Json, type KeyPath } from '../../model/json.ts';
import {
  BRIDGE_FLAG,
  DEFAULT_PORT,
  OLD_DEFAULT_PORT,
  SERVER_NAME,
  type StudioLink,
} from '../../model/of-studio/link.ts';
import { looksLikeStudio } from '../../model/of-studio/program.ts';
import { commandWords, hasCommand, headersOf, valuesWithRole } from '../dialects/any.ts';
import type { Entry, HttpEntry, StdioEntry } from '../entry.ts';
import { isAuthorization } from '../reading/credential.ts';
import { withoutLaunchers } from '../reading/launchers.ts';
import { addressIndex, startsMcpRemote } from '../reading/mcp-remote.ts';
import { relayCommandIn } from './relay-launch.ts';

/** Matches server names like `NarraLeaf Studio`, but not `narraleaf-docs`, which may be an unrelated server. */
const SIMILAR_NAME = /^narra[ _-]?leaf(?:[ _-]?studio)?(?:[ _-]?mcp)?$/i;
const LOCAL_ADDRESS = /^\s*https?:\/\/(?:127\.0\.0\.1|localhost|0\.0\.0\.0|\[::1\])(?::(\d+))?(?:[/?]|\s*$)/i;
/** Studio's tokens are 32 random bytes in base64url. */
const TOKEN_SHAPE = /(?<![\w-])[\w-]{43}(?![\w-])/;
const LIST_KEY = /mcp|^(?:context_?)?servers?$/i;

type Destination =
  | { readonly kind: 'address'; readonly url: string; readonly authorization?: string }
  | { readonly kind: 'command'; readonly words: readonly string[] };

interface Candidate {
  readonly name: string;
  readonly raw: Json;
  readonly entry?: Entry;
}

export function isOurName(name: string): boolean {
  return name.trim().toLowerCase() === SERVER_NAME;
}

export function isStudioEntry(candidate: Candidate, link: StudioLink): boolean {
  return isOurName(candidate.name) || pointsAtStudio(candidate, link);
}

/**
 * Whether a key path, such as `mcpServers.narraleaf`, names Studio's MCP server. The parent key matters, because a
 * language server or a model provider may have the same name. `listKeys` are the client's keys like `mcpServers`.
 */
export function isOurServerPath(path: KeyPath, listKeys: ReadonlySet<string | undefined>): boolean {
  const parent = path.at(-2);
  return isOurName(path.at(-1) ?? '') && (parent === undefined || LIST_KEY.test(parent) || listKeys.has(parent));
}

/**
 * Whether a server entry's URL, command or token shows that it is for Studio. If the entry is named like `narraleaf`,
 * an outdated port, token or program path also counts. The name alone never does.
 */
export function pointsAtStudio({ name, raw, entry }: Candidate, link: StudioLink): boolean {
  const destinations = entry && entry.kind !== 'invalid' ? [destinationOf(entry)] : writtenDestinations(raw);
  return destinations.length > 0 && destinations.every((each) => leadsToStudio(each, SIMILAR_NAME.test(name), link));
}

function leadsToStudio(destination: Destination, hasSimilarName: boolean, link: StudioLink): boolean {
  if (destination.kind === 'command') {
    const [program = '', ...args] = withoutLaunchers(destination.words);
    if (relayCommandIn(destination.words, hasSimilarName)) return true;
    return args.includes(BRIDGE_FLAG) && (hasSimilarName || looksLikeStudio(program));
  }
  const local = LOCAL_ADDRESS.exec(destination.url);
  if (!local) return false;
  const token = link.token?.reveal();
  const { authorization = '' } = destination;
  if (token !== undefined && authorization.includes(token)) return true;
  const port = Number(local[1]);
  if (hasSimilarName && (isStudioPort(port, link) || TOKEN_SHAPE.test(authorization))) return true;
  // A matching port alone counts only while Studio answers on that port. Otherwise another MCP server may be using it.
  return link.endpoint !== 'absent' && port === link.port;
}

export function isStudioPort(port: number, link: StudioLink): boolean {
  return [link.port, DEFAULT_PORT, OLD_DEFAULT_PORT].includes(port);
}

function destinationOf(entry: HttpEntry | StdioEntry): Destination {
  if (entry.kind === 'stdio') return { kind: 'command', words: [entry.command, ...entry.args] };
  const launch = entry.wrapper?.launch;
  if (launch && !startsMcpRemote([launch.command, ...launch.args])) return destinationOf(launch);
  const { credential } = entry;
  return {
    kind: 'address',
    url: entry.url,
    authorization: credential.kind === 'header' ? credential.value.reveal() : undefined,
  };
}

function writtenDestinations(raw: Json): Destination[] {
  if (!isObject(raw)) return [];
  const authorization = JSON.stringify(headersOf(raw).filter(([name]) => isAuthorization(name)));
  const addresses = valuesWithRole('address', raw).flatMap((url): Destination[] =>
    typeof url === 'string' ? [{ kind: 'address', url, authorization }] : [],
  );
  if (!hasCommand(raw)) return addresses;
  const words = commandWords(raw);
  const command: Destination = startsMcpRemote(words)
    ? { kind: 'address', url: words[addressIndex(words)] ?? '' }
    : { kind: 'command', words };
  return [...addresses, command];
}
