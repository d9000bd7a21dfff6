import { DEFAULT_PORT, OLD_DEFAULT_PORT } from '../../model/of-studio/link.ts';
import type { StudioState } from '../../studio/observe.ts';
import { mayMigrate } from '../../studio/settings.ts';
import type { Check, Found } from '../check.ts';
import { portMayMoveFindings } from './may-move.text.ts';

export const portMayMoveCheck = { findings: portMayMoveFindings, studio: checkPortMayMove } satisfies Check;

function checkPortMayMove(studio: StudioState): Found<typeof portMayMoveFindings>[] {
  const { endpoint, settings } = studio;
  // Studio is serving on a different port from the one in its settings file. From version 2 of that file's schema, this
  // proves that the file was edited. Older Studios also switched port by themselves when theirs was taken.
  if (endpoint?.kind === 'serving' && settings && settings.schemaVersion >= 2 && endpoint.port !== settings.port) {
    const details = { port: endpoint.port, next: settings.port, edited: true };
    return [{ id: 'studio.port-may-move', status: 'warn', details }];
  }
  if (!mayChangePortAtStart(studio)) return [];
  return [{ id: 'studio.port-may-move', status: 'note', details: { port: OLD_DEFAULT_PORT, next: DEFAULT_PORT } }];
}

/** Whether Studio may choose another port when it next starts, so that trouble with the saved port may not matter. */
export function mayChangePortAtStart({ settings, running }: StudioState): boolean {
  return settings !== undefined && mayMigrate(settings) && running !== 'yes';
}
