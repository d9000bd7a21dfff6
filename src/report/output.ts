import { Secret } from '../model/secret.ts';
import type { Result } from './terminal.ts';

/** The version of every command's JSON. */
export const SCHEMA_VERSION = 1;

/** Every line leaves through here, so a secret that slipped past masking is still hidden. */
export function writeLine(stream: NodeJS.WriteStream, text: string): void {
  stream.write(`${Secret.scrub(text)}\n`);
}

export function writeResult(result: Result, json: boolean): void {
  const scrub = (text: string): string => (result.revealsToken ? text : Secret.scrub(text));
  const scrubStrings = (_key: string, value: unknown): unknown => (typeof value === 'string' ? scrub(value) : value);
  const text = json
    ? JSON.stringify({ schemaVersion: SCHEMA_VERSION, ...result.json }, scrubStrings, 2)
    : scrub(result.text).trimEnd();
  if (text) process.stdout.write(`${text}\n`);
  process.exitCode = result.exit;
}
