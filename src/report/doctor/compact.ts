import { isObject, jsonOf } from '../../model/json.ts';
import type { Report } from './report.ts';

/*
 * Writes and parses the last line of a shareable report, which holds the report's data as readable ASCII:
 *
 *   narraleaf-report:v1; (cli=0.1.0,os=Windows+11+x64,...); fail:client.port-mismatch(clients=[codex],...); end
 *
 * White space is ignored and `>` is never used, so the line survives being wrapped or quoted in a reply. In a value,
 * a space is written as `+`, `<` and `>` as `{` and `}`, and other special characters are percent-encoded. Later
 * releases must still parse this format, since a pasted report can outlive the release that wrote it.
 */
const START = 'narraleaf-report:v';
const END = ';end';
const NOT_A_STRING = /^(?:true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:e[+-]?\d+)?)$/;
const EMPTY_STRING = '%';
const PUNCTUATION: Readonly<Record<string, string>> = { '(': '{', ')': '}', '=': ':', '[': '[', ']': ']', ',': ',' };
const STAND_INS: Readonly<Record<string, string>> = { ' ': '+', '<': '{', '>': '}' };

export function compactLine({ schemaVersion, environment, generatedAt, findings, partial }: Report): string {
  const parts = findings.map(({ status, id, clients, scope, file, fixable, fixNeeds, details }) => {
    const facts = encode(details) === '()' ? undefined : details;
    return `${status}:${id}${encode({ clients, scope, file, fixable: fixable || undefined, fixNeeds, details: facts })}`;
  });
  return [`${START}${schemaVersion}`, encode({ ...environment, generatedAt, partial }), ...parts, 'end'].join('; ');
}

/**
 * Parses the last `narraleaf-report:v…` line in pasted text into a report object, which is not yet validated. Returns
 * undefined if there is no such line. If the line was cut off, the findings before the cut are returned.
 */
export function readCompactLine(text: string): object | 'damaged' | undefined {
  const joined = text.replaceAll(/[\s>\u00ad\u200b-\u200d]/g, '');
  const start = [...joined.matchAll(new RegExp(`${START}\\d+;`, 'g'))].at(-1)?.index;
  if (start === undefined) return undefined;
  const end = joined.indexOf(END, start);
  const [version, head = '', ...parts] = joined.slice(start + START.length, end === -1 ? undefined : end).split(';');
  if (version !== '1') return { schemaVersion: Number(version) };

  const facts = decode(head);
  const findings = parts.map(decodeFinding);
  const firstBroken = findings.indexOf(undefined);
  if (!facts || (end !== -1 && firstBroken !== -1)) return 'damaged';
  const { generatedAt, partial, ...environment } = facts;
  return {
    schemaVersion: 1,
    generatedAt,
    environment,
    findings: firstBroken === -1 ? findings : findings.slice(0, firstBroken),
    partial: end === -1 ? 'cut' : partial,
  };
}

function decodeFinding(part: string): object | undefined {
  const [, status, id, fields = ''] = /^(\w+):([^(]+)(.*)$/.exec(part) ?? [];
  const decoded = decode(fields);
  return decoded && { ...decoded, status, id };
}

function encode(value: unknown): string {
  if (typeof value === 'string') return encodeString(value);
  if (Array.isArray(value)) return `[${value.map(encode).join(',')}]`;
  if (!isObject(value)) return JSON.stringify(value ?? null);
  const fields = Object.entries(value).filter(([, each]) => each !== undefined);
  return `(${fields.map(([key, each]) => `${encodeString(key)}=${encode(each)}`).join(',')})`;
}

function encodeString(text: string): string {
  const encoded = text.replaceAll(/[^\w.~:/\\-]/gu, (character) => STAND_INS[character] ?? percent(character));
  return NOT_A_STRING.test(encoded) ? percent(encoded.charAt(0)) + encoded.slice(1) : encoded || EMPTY_STRING;
}

function percent(character: string): string {
  return Buffer.from(character).toString('hex').toUpperCase().replaceAll(/../g, '%$&');
}

function decode(text: string): Record<string, unknown> | undefined {
  try {
    const value = jsonOf(text.replaceAll(/[()[\],=]|[^()[\],=]+/g, pieceAsJson));
    return isObject(value) ? value : undefined;
  } catch (error) {
    if (error instanceof URIError) return undefined;
    throw error;
  }
}

function pieceAsJson(piece: string): string {
  if (Object.hasOwn(PUNCTUATION, piece)) return PUNCTUATION[piece] ?? '';
  if (NOT_A_STRING.test(piece)) return piece;
  const plain = piece.replaceAll('+', ' ').replaceAll('{', '<').replaceAll('}', '>');
  return JSON.stringify(piece === EMPTY_STRING ? '' : decodeURIComponent(plain));
}
