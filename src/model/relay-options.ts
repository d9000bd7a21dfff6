import { parseArgs } from 'node:util';

export const RELAY_COMMAND = 'relay';
/**
 * How long the relay lets a tool call run before it answers "still working". The default is shorter than most agent
 * apps' 60 s timeout, and longer than the 50 s that Studio waits for the user to allow access to a folder.
 */
export const WAIT_LIMIT_SECONDS = { default: 55, min: 0, max: 3600 } as const;
/** The minimum for `--max-tools`. The relay needs five tools of its own to reach the Studio tools that do not fit. */
export const MIN_TOOLS = 5;

/** The `relay` command's flags. A limit given as a flag overrides the relay's built-in limit for the agent app. */
export interface RelayFlags {
  readonly client?: string;
  /** How long a tool call may run before the relay answers "still working". With 0, the relay waits for the result. */
  readonly waitLimitMs?: number;
  readonly maxTools?: number;
  readonly plainNames?: boolean;
}

export interface TextLimit {
  /** The maximum length in UTF-16 code units, as `String.length` counts them. */
  readonly characters?: number;
  readonly bytes?: number;
  readonly lines?: number;
}

/** An agent app's limits and quirks. Our relay, an MCP proxy to Studio, works around them so that nothing is lost. */
export interface AppLimits {
  readonly maxTools?: number;
  readonly maxDescriptionCharacters?: number;
  /** Replace `__` with `-` in tool names, because the app ignores tools with `__`. */
  readonly plainNames: boolean;
  readonly resultText: TextLimit;
  readonly maxResultBytes?: number;
  /** Arguments that the app adds to every tool call. The relay strips them, or Studio would refuse the call. */
  readonly addedArguments: readonly string[];
  readonly dropsInstructions: boolean;
}

const OPTIONS = {
  client: { type: 'string' },
  'wait-limit': { type: 'string' },
  'max-tools': { type: 'string' },
  'plain-names': { type: 'boolean' },
  'user-data-dir': { type: 'string' },
  lang: { type: 'string' },
  json: { type: 'boolean' },
} as const;

export function formatRelayFlags({ client, waitLimitMs, maxTools, plainNames }: RelayFlags): string[] {
  return [
    ...(client === undefined ? [] : [`--client=${client}`]),
    ...(waitLimitMs === undefined ? [] : [`--wait-limit=${waitLimitMs / 1000}`]),
    ...(maxTools === undefined ? [] : [`--max-tools=${maxTools}`]),
    ...(plainNames ? ['--plain-names'] : []),
  ];
}

export function parseRelayFlags(words: readonly string[]): RelayFlags | undefined {
  let values;
  try {
    ({ values } = parseArgs({ args: [...words], options: OPTIONS }));
  } catch {
    return undefined;
  }
  const { client, 'wait-limit': seconds, 'max-tools': tools, 'plain-names': plainNames } = values;
  if (seconds !== undefined && !isWholeNumberIn(seconds, 0, WAIT_LIMIT_SECONDS.max)) return undefined;
  if (tools !== undefined && !isWholeNumberIn(tools, MIN_TOOLS, Infinity)) return undefined;
  const waitLimitMs = seconds === undefined ? undefined : Number(seconds) * 1000;
  return { client, waitLimitMs, maxTools: tools === undefined ? undefined : Number(tools), plainNames };
}

function isWholeNumberIn(text: string, min: number, max: number): boolean {
  return /^\d+$/.test(text) && Number(text) >= min && Number(text) <= max;
}
