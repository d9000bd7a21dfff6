import type { ConfigEdit } from '../../model/edit.ts';
import type { Client } from '../client.ts';
import { hasCommand } from '../dialects/any.ts';
import type { Reader } from '../reading/reader.ts';
import { fieldsOf } from '../resolving/definitions.ts';
import type { Server } from '../resolving/server.ts';
import { readLayer, strongestAt } from '../settings/layers.ts';
import { isWritable } from '../source.ts';

/**
 * The edit that makes a client wait for the relay before its first turn, in the file that holds the relay's entry.
 * The setting holds for all of the client's servers, so there is no edit when the author has given it any value.
 */
export function startWaitEdit(reader: Reader, { toolUse }: Client, server: Server): ConfigEdit | undefined {
  if (!toolUse?.startWait || !server.launch?.relay) return undefined;
  const { key, ms, settingsOf } = toolUse.startWait;
  const source = server.definitions.findLast((each) => hasCommand(fieldsOf(each)))?.source;
  if (!source || !isWritable(source)) return undefined;
  if (strongestAt([...settingsOf(reader, source.folder), readLayer(reader, source)], key)) return undefined;
  return { kind: 'set', target: source.target, path: [key], value: ms, purpose: 'start-wait' };
}
