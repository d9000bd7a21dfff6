import { valueAt } from '../../model/json.ts';
import type { Host } from '../../platform/host.ts';
import { pathsOf } from '../../platform/paths.ts';
import type { Client, RefusedSetting } from '../client.ts';
import type { Server } from './server.ts';

export function missingRequiredServer(
  { dialect }: Client,
  others: readonly Server[],
  host: Host,
): RefusedSetting | undefined {
  const { requiredKey } = dialect;
  if (requiredKey === undefined) return undefined;
  for (const { name, raw, block, launch, definitions } of others) {
    const { source } = definitions.findLast((each) => valueAt(each.raw, [requiredKey]) === true) ?? {};
    const canStart = !launch?.problem || launch.problem === 'temporary';
    if (!source || valueAt(raw, [requiredKey]) !== true || block || canStart) continue;
    // We did not find the server's command. If its path is relative, the client may still find it through its own PATH
    // or working folder, so the failure is unconfirmed.
    const unconfirmed = !pathsOf(host).isAbsolute(launch.command);
    return { target: source.target, key: [...source.key, name, requiredKey].join('.'), unconfirmed };
  }
  return undefined;
}
