import type { ClientId } from '../model/client-id.ts';
import { CLIENTS } from './index.ts';

export const CLIENT_NAMES = CLIENTS.flatMap(({ id, aliases = [] }) => [id, ...aliases]);

export function withoutAliases(names: readonly string[]): ClientId[] {
  return [...new Set(names.map((name) => CLIENTS.find(({ aliases }) => aliases?.includes(name))?.id ?? name))];
}
