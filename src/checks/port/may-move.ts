import { DEFAULT_PORT, OLD_DEFAULT_PORT } from '../../model/of-studio/link.ts';
import type { StudioState } from '../../studio/observe.ts';
import { mayMigrate } from '../../studio/settings.ts';
import type { Check, Found } from '../check.ts';
import { portMayMoveFindings } from './may-move.text.ts';

export const portMayMoveCheck = { findings: portMayMoveFindings, studio: checkPortMayMove } satisfies Check;

function checkPortMayMove(studio: StudioState): Found<typeof portMayMoveFindings>[] {
  const { endpoint, settings } = studio;
  // Since version 2 of its settings file, Studio no longer changes port by itself when its port is taken. So if the
  // file names another port than the one in use, someone has edited the file.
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
