import type { KnownSecrets } from '../model/secret.ts';
import { wrap } from './terminal/wrap.ts';
import type { Result } from './view.ts';

/** The version of the `--json` output format, shared by all commands. */
export const SCHEMA_VERSION = 1;

/** Writes a line with known secrets redacted, as a last defence for any that earlier masking missed. */
export function writeLine(stream: NodeJS.WriteStream, text: string, secrets: KnownSecrets): void {
  stream.write(`${wrapForTerminal(stream, secrets.scrub(text))}\n`);
}

export function writeResult(result: Result, json: boolean, secrets: KnownSecrets): void {
  const scrub = (text: string): string => (result.revealsToken ? text : secrets.scrub(text));
  const scrubStrings = (_key: string, value: unknown): unknown => (typeof value === 'string' ? scrub(value) : value);
  const text = json
    ? escapeForWindowsPipe(JSON.stringify({ schemaVersion: SCHEMA_VERSION, ...result.json }, scrubStrings, 2))
    : scrub(result.text).trimEnd();
  if (text) process.stdout.write(`${json || result.revealsToken ? text : wrapForTerminal(process.stdout, text)}\n`);
  process.exitCode = result.exit;
}

/** Wraps text to the terminal's width. Piped output and Markdown, which is meant to be pasted, are not wrapped. */
function wrapForTerminal({ isTTY, columns }: NodeJS.WriteStream, text: string): string {
  return isTTY && columns > 0 && !/^```/m.test(text) ? wrap(text, columns) : text;
}

/**
 * Escapes non-ASCII characters in JSON that is piped on Windows. PowerShell decodes a pipe in the local code page,
 * where a UTF-8 byte can swallow a closing quote.
 */
function escapeForWindowsPipe(json: string): string {
  if (process.platform !== 'win32' || process.stdout.isTTY) return json;
  return json.replaceAll(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
