import { DEFAULT_PORT, OLD_DEFAULT_PORT } from '../../model/of-studio/link.ts';
import type { StudioState } from '../../studio/observe.ts';
import { mayMigrate } from '../../studio/settings.ts';
import type { Check, Found } from '../check.ts';
import { portMayMoveFindings } from './may-move.text.ts';

export const portMayMoveCheck = { findings: portMayMoveFindings, studio: checkPortMayMove } satisfies Check;

function checkPortMayMove(studio: StudioState): Found<typeof portMayMoveFindings>[] {
  const { endpoint, settings } = studio;
  // Warn if Studio is serving on a port other than the one in its settings file. Someone must have edited the file,
  // because with `schemaVersion` 2 or later, Studio does not move to another port when its own is taken.
  if (endpoint?.kind === 'serving' && settings && settings.schemaVersion >= 2 && endpoint.port !== settings.port) {
    const details = { port: endpoint.port, next: settings.port, edited: true };
    return [{ id: 'studio.port-may-move', status: 'warn', details }];
  }
  if (!mayChangePortAtStart(studio)) return [];
  return [{ id: 'studio.port-may-move', status: 'note', details: { port: OLD_DEFAULT_PORT, next: DEFAULT_PORT } }];
}

/**
 * Whether Studio may switch from its old default port to the new default at its next start. If so, a problem with the
 * old port may not matter.
 */
export function mayChangePortAtStart({ settings, running }: StudioState): boolean {
  return settings !== undefined && mayMigrate(settings) && running !== 'yes';
}
