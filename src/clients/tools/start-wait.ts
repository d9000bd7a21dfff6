import type { ConfigEdit } from '../../model/edit.ts';
import type { Client } from '../client.ts';
import { hasCommand } from '../dialects/any.ts';
import type { Reader } from '../reading/reader.ts';
import { fieldsOf } from '../resolving/definitions.ts';
import type { Server } from '../resolving/server.ts';
import { readLayer, strongestAt } from '../settings/layers.ts';
import { isWritable } from '../source.ts';

/**
 * The edit that makes a client wait for the relay to start before the model's first turn. It goes in the config file
 * that lists the relay. The setting affects all of the client's servers, so we leave it alone if the user has set it.
 */
export function startWaitEdit(reader: Reader, { toolUse }: Client, server: Server): ConfigEdit | undefined {
  if (!toolUse?.startWait || !server.launch?.relay) return undefined;
  const { key, ms, settingsOf } = toolUse.startWait;
  const source = server.definitions.findLast((each) => hasCommand(fieldsOf(each)))?.source;
  if (!source || !isWritable(source)) return undefined;
  if (strongestAt([...settingsOf(reader, source.folder), readLayer(reader, source)], key)) return undefined;
  return { kind: 'set', target: source.target, path: [key], value: ms, purpose: 'start-wait' };
}
