import type { KnownSecrets } from '../model/secret.ts';
import type { Syntax } from '../model/syntax.ts';
import { wrap } from './terminal/wrap.ts';
import type { Result } from './view.ts';

export const SCHEMA_VERSION = 1;

/** Writes a line after removing every known secret from it. This is the last defence if earlier masking missed one. */
export function writeLine(stream: NodeJS.WriteStream, text: string, secrets: KnownSecrets): void {
  stream.write(`${wrapForTerminal(stream, secrets.scrub(text))}\n`);
}

export function writeResult(result: Result, json: boolean, secrets: KnownSecrets): void {
  const scrub = (text: string): string => (result.revealsToken ? text : secrets.scrub(text));
  if (json) {
    const scrubStrings = (_key: string, value: unknown): unknown => (typeof value === 'string' ? scrub(value) : value);
    const text = JSON.stringify({ schemaVersion: SCHEMA_VERSION, ...result.json }, scrubStrings, 2);
    process.stdout.write(`${escapeForWindowsPipe(process.platform, text, 'json')}\n`);
  } else {
    const text = scrub(result.text).trimEnd();
    if (text) process.stdout.write(`${result.revealsToken ? text : wrapForTerminal(process.stdout, text)}\n`);
  }
  process.exitCode = result.exit;
}

function wrapForTerminal({ isTTY, columns }: NodeJS.WriteStream, text: string): string {
  return isTTY && columns > 0 && !/^```/m.test(text) ? wrap(text, columns) : text;
}

/**
 * Escapes non-ASCII characters as `\uXXXX` when stdout is piped on Windows. PowerShell decodes a pipe in the local code
 * page, such as Shift_JIS, where a UTF-8 byte can swallow a closing quote. The escapes work only inside double-quoted
 * strings, so `text` must have no non-ASCII characters outside such strings.
 */
export function escapeForWindowsPipe(platform: string, text: string, format: Syntax['format']): string {
  if (platform !== 'win32' || process.stdout.isTTY) return text;
  // JSON escapes a character such as 𠮷 as a surrogate pair. TOML and YAML forbid that, and use `\U` and 8 digits.
  return text.replaceAll(format === 'json' ? /[\u0080-\uffff]/g : /\P{ASCII}/gu, (character) => {
    const hex = (character.codePointAt(0) ?? 0).toString(16);
    return hex.length > 4 ? `\\U${hex.padStart(8, '0')}` : `\\u${hex.padStart(4, '0')}`;
  });
}
