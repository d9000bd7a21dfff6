import { jsonOf, valueAt } from '../../model/json.ts';
import type { AppLog, LogMessage } from './app-log.ts';

const EDITOR_LINE = /^(\d{4}-\d\d-\d\d[T ][\d:.]+(?:Z|[+-]\d\d:\d\d)?) \[[a-z]+\] +(.*)$/;

/** Parses an editor's log line of the form `TIME [level] text`, for a log that covers a single MCP server. */
export function editorMessage(line: string): LogMessage | undefined {
  const [, time, text = ''] = EDITOR_LINE.exec(line) ?? [];
  return time === undefined ? undefined : { time, text };
}

/** Makes a parser for lines of the form `TIME [level] [<prefix><server name>] text`, in a log shared by all servers. */
export function taggedEditorMessage(prefix = ''): AppLog['message'] {
  return (line, name) => afterPrefix(editorMessage(line), `[${prefix}${name}] `);
}

export function jsonMessage(line: string, timeKey: string, ...textKeys: string[]): LogMessage | undefined {
  const row = line.startsWith('{') ? jsonOf(line) : undefined;
  const time = valueAt(row, [timeKey]);
  const text = textKeys.map((key) => valueAt(row, [key])).find((value) => value !== undefined);
  return typeof time === 'string' && typeof text === 'string' ? { time, text } : undefined;
}

export function afterPrefix(message: LogMessage | undefined, prefix: string): LogMessage | undefined {
  return message?.text.startsWith(prefix) ? { time: message.time, text: message.text.slice(prefix.length) } : undefined;
}
