import type { HttpEntry, StdioEntry } from '../entry.ts';
import { credentialOf, headersExceptAuthorization } from './credential.ts';
import type { EntryKeys } from './dialect.ts';
import { withoutLaunchers } from './launchers.ts';
import { expand, readTokenFile, type Expanded, type ExpansionContext, type VariableSyntax } from './variables.ts';

const PACKAGE = /(?:^|[/\\])mcp-remote(?:@[\w.^~-]+|\.cmd|\.exe|[/\\]dist[/\\]proxy\.js)?$/i;
const VARIABLES: VariableSyntax = { pattern: /\$\{(?<name>[^}]+)\}/g, unset: 'empty' };

/** If a server's command runs `mcp-remote` (a proxy from stdio to HTTP), returns the HTTP settings in its arguments. */
export function unwrapMcpRemote(keys: EntryKeys, launch: StdioEntry, around: ExpansionContext): HttpEntry | undefined {
  const words = [launch.command, ...launch.args];
  const start = words.findLastIndex((word) => PACKAGE.test(word));
  if (start === -1 || launch.computed) return undefined;
  const args = words.slice(start + 1);
  const inside = { ...around, host: { ...around.host, env: { ...around.host.env, ...launch.env } } };

  const headers = [
    ...valuesOf(args, '--header').flatMap((line) => parseHeader(line, inside)),
    ...valuesOf(args, '--header-file').flatMap((file) => readHeaderFile(file, inside)),
  ];
  return {
    kind: 'http',
    url: words[addressIndex(words)] ?? '',
    urlKey: keys.args ?? keys.command,
    sse: valuesOf(args, '--transport').some((strategy) => strategy.startsWith('sse')),
    credential: credentialOf(headers) ?? { kind: 'absent' },
    headers: headersExceptAuthorization(headers),
    wrapper: { launch, usesProxy: args.includes('--enable-proxy') },
  };
}

export function startsMcpRemote(words: readonly string[]): boolean {
  return PACKAGE.test(withoutLaunchers(words)[0] ?? '');
}

export function addressIndex(words: readonly string[]): number {
  const start = words.findLastIndex((word) => PACKAGE.test(word));
  const isValue = (index: number): boolean =>
    /^--(?!allow-http$|debug$|silent$|enable-proxy$)[^=]*$/.test(words[index - 1] ?? '');
  return words.findIndex((word, index) => index > start && !word.startsWith('-') && !isValue(index));
}

function valuesOf(args: readonly string[], flag: string): string[] {
  return args.filter((_, index) => args[index - 1] === flag);
}

function parseHeader(line: string, around: ExpansionContext): [string, Expanded][] {
  const [, name, value] = /^([\w-]+):\s*(.*)$/.exec(line.trim()) ?? [];
  return name === undefined || value === undefined ? [] : [[name, expand(value, VARIABLES, around)]];
}

function readHeaderFile(file: string, around: ExpansionContext): [string, Expanded][] {
  const { source, value } = readTokenFile(file, around);
  if (value === undefined) return [['Authorization', { text: '', unset: source, computed: false }]];
  return value
    .split('\n')
    .flatMap((line) => parseHeader(line, around))
    .map(([name, header]) => [name, { ...header, from: header.from ?? source }]);
}
