import { exchange } from './exchange.ts';
import type { StudioSettings } from './settings.ts';

/** Leaves a second of the three in which a silent port must be reported, for starting up and naming its holder. */
const LIMIT_MS = 1800;

/** Other programs' servers begin their refusal with the same words, so the first part alone would not do. */
const REFUSAL = ['bearer token', "Studio's Settings > Agent access"];

/** Who is on a port. `silent` took the connection and did not answer; `closed` took none. */
export type Presence = 'studio' | 'stranger' | 'silent' | 'closed';

export interface Sighting {
  readonly port: number;
  readonly presence: Presence;
}

/**
 * Looks on the profile's port, and on the one in `url` where Studio can still be there: the oldest Studios left a taken
 * port without a word, and one that `mayBeOpen` does not notice that `port` was edited.
 */
export async function lookForStudio(settings: StudioSettings, mayBeOpen: boolean): Promise<Sighting> {
  const { schemaVersion, port, urlPort = port } = settings;
  const ports = (schemaVersion < 2 || mayBeOpen) && urlPort !== port ? [port, urlPort] : [port];
  const [atPort = 'closed', atUrl] = await Promise.all(ports.map(recogniseStudio));
  return atUrl === 'studio' ? { port: urlPort, presence: atUrl } : { port, presence: atPort };
}

/** Studio turns a request without a token away in words of its own, so it can be told without sending a secret. */
export async function recogniseStudio(port: number): Promise<Presence> {
  const body = { jsonrpc: '2.0', id: 0, method: 'ping' };
  const reply = await exchange(port, { method: 'POST', body, limitMs: LIMIT_MS, onlyStatus: 401 });
  switch (reply.kind) {
    case 'reply':
      return REFUSAL.every((words) => reply.body.includes(words)) ? 'studio' : 'stranger';
    case 'unconnected':
      return 'closed';
    case 'timeout':
      return 'silent';
    default:
      return 'stranger';
  }
}
