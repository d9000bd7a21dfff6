import { jsonOf, valueAt } from '../../model/json.ts';
import type { LogMessage } from './app-log.ts';

export function jsonMessage(line: string, timeKey: string, ...textKeys: string[]): LogMessage | undefined {
  const row = line.startsWith('{') ? jsonOf(line) : undefined;
  const time = valueAt(row, [timeKey]);
  const text = textKeys.map((key) => valueAt(row, [key])).find((value) => value !== undefined);
  return typeof time === 'string' && typeof text === 'string' ? { time, text } : undefined;
}

export function afterPrefix(message: LogMessage | undefined, prefix: string): LogMessage | undefined {
  return message?.text.startsWith(prefix) ? { time: message.time, text: message.text.slice(prefix.length) } : undefined;
}
