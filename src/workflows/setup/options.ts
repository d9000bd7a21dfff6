import type { ClientId, WritableScope } from '../../model/client-id.ts';
import type { ConsentOptions } from '../consent.ts';

export interface SetupOptions extends ConsentOptions {
  readonly clients: readonly ClientId[];
  readonly all?: boolean;
  readonly scope: WritableScope;
  readonly transport?: 'http' | 'stdio';
  /** Studio's executable. */
  readonly studio?: string;
  readonly remove?: boolean;
  readonly print?: boolean;
  readonly copy?: boolean;
}

/** The arguments that would repeat this run. */
export function commandOf(ids: readonly ClientId[], { scope, transport, studio, remove }: SetupOptions): string {
  const flags = [
    scope !== 'user' && `--scope ${scope}`,
    transport && `--transport ${transport}`,
    studio !== undefined && '--studio PATH',
    remove && '--remove',
  ];
  return ['setup', ...ids, ...flags.filter(Boolean)].join(' ');
}
