import { DEFAULT_PORT, OLD_DEFAULT_PORT } from '../../model/of-studio/link.ts';
import type { StudioState } from '../../studio/observe.ts';
import { mayMigrate } from '../../studio/settings.ts';
import type { Check, Found } from '../check.ts';
import { portMayMoveFindings } from './may-move.text.ts';

export const portMayMoveCheck = { findings: portMayMoveFindings, studio: checkPortMayMove } satisfies Check;

function checkPortMayMove(studio: StudioState): Found<typeof portMayMoveFindings>[] {
  const { endpoint, settings } = studio;
  // Studio is serving on another port than its settings file names. From schema version 2 on, this proves that someone
  // edited the file. Older versions of Studio also changed port by themselves when their port was taken.
  if (endpoint?.kind === 'serving' && settings && settings.schemaVersion >= 2 && endpoint.port !== settings.port) {
    const details = { port: endpoint.port, next: settings.port, edited: true };
    return [{ id: 'studio.port-may-move', status: 'warn', details }];
  }
  if (!mayChangePortAtStart(studio)) return [];
  return [{ id: 'studio.port-may-move', status: 'note', details: { port: OLD_DEFAULT_PORT, next: DEFAULT_PORT } }];
}

/**
 * Whether a closed Studio may move from its old default port to the new default when it next starts. A problem with the
 * old port may then not matter.
 */
export function mayChangePortAtStart({ settings, running }: StudioState): boolean {
  return settings !== undefined && mayMigrate(settings) && running !== 'yes';
}
