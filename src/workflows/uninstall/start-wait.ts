import { removalLosesComment } from '../../changes/comments.ts';
import { hasKnownSyntax, openWrites } from '../../changes/journal/record.ts';
import type { FileHistory } from '../../changes/journal/history.ts';
import { commandWords } from '../../clients/dialects/any.ts';
import { CLIENTS } from '../../clients/index.ts';
import { createReader } from '../../clients/reading/reader.ts';
import { relayCommandIn } from '../../clients/resolving/relay-launch.ts';
import { sameJson } from '../../config-file/values.ts';
import type { ConfigEdit } from '../../model/edit.ts';
import { objectAt } from '../../model/json.ts';
import type { Host } from '../../platform/host.ts';

/**
 * Returns the edit that removes the setting which we added to make an agent app wait for our relay to start. The
 * setting stays if a server entry in that file still uses the relay, or if the user changed or commented on it.
 */
export function startWaitRemoval(host: Host, history: FileHistory): ConfigEdit[] {
  const { target } = history[0];
  const client = CLIENTS.find(({ id }) => id === target.owner);
  const key = client?.toolUse?.startWait?.key;
  if (!client || key === undefined) return [];
  const read = host.files.read(target.file);
  if (read.kind !== 'file' || !hasKnownSyntax(target)) return [];

  const reader = createReader(host);
  const root = reader.config(target);
  const changes = openWrites(history).flatMap((write) => write.entries);
  const written = changes.findLast(({ path }) => sameJson(path, [key]))?.after;
  const entries = Object.values(objectAt(root, client.destinations(reader).user.key));
  const isNeeded = entries.some((entry) => relayCommandIn(commandWords(objectAt(entry, []))));
  if (written === undefined || root[key] !== written || isNeeded) return [];
  if (removalLosesComment(read.bytes, target.syntax, [key])) return [];
  return [{ kind: 'remove', target, path: [key], purpose: 'take-back' }];
}
