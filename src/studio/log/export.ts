import { isObject, jsonOf, textAt } from '../../model/json.ts';
import type { LogLine } from './event.ts';

const ISO_TIME = /^\d{4}-\d\d-\d\d[T ]/;
const MAX_MESSAGE_LENGTH = 500;

export function parseExportedLine(line: string): LogLine {
  const row = jsonOf(line.trim());
  if (!isObject(row)) return { unreadable: true };
  const textOf = (key: string): string | undefined => textAt(row, [key]) || undefined;
  const time = textOf('time') ?? '';
  const at = ISO_TIME.test(time) ? Date.parse(time) : Number.NaN;
  const { tool, status } = row;
  if (Number.isNaN(at) || typeof tool !== 'string') return { unreadable: true };

  if (status === 'running') return { at };
  const ms = typeof row.durationMs === 'number' ? row.durationMs : undefined;
  const write = typeof row.write === 'boolean' ? row.write : undefined;
  const call = { at, kind: 'call', tool, client: textOf('client'), ms, write } as const;
  if (status === 'ok') return { at, event: call };
  const code = textOf('code');
  if (status !== 'refused' || code === undefined) return { at, unreadable: true };
  return { at, event: { ...call, code, message: shorten(textOf('message')) } };
}

/** Truncates a message at a space, since an access token cut in half would no longer be recognised and redacted. */
function shorten(message: string | undefined): string | undefined {
  if (message === undefined || message.length <= MAX_MESSAGE_LENGTH) return message;
  return `${message.slice(0, message.lastIndexOf(' ', MAX_MESSAGE_LENGTH) + 1)}…`;
}
