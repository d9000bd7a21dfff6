import { setTimeout as sleep } from 'node:timers/promises';
import { movePortMessages } from '../../messages/commands/move-port.ts';
import type { Edit } from '../../model/edit.ts';
import { DEFAULT_PORT } from '../../model/of-studio/link.ts';
import { copyText } from '../../platform/terminal/clipboard.ts';
import type { StudioState } from '../../studio/observe.ts';
import { recogniseStudio } from '../../studio/endpoint/recognise.ts';
import { limitByPortHolder } from '../../studio/running.ts';
import { mayMigrate, readSettings } from '../../studio/settings.ts';
import type { Context } from '../context.ts';

const POLL_MS = 200;

/**
 * The edits that change the port in Studio's settings file while Studio is closed. They also clear the `url` setting,
 * because Studio's stdio bridge would otherwise send the token to the old port.
 */
export function studioPortEdits({ settingsFile: { target } }: Pick<StudioState, 'settingsFile'>, port: number): Edit[] {
  return [
    { kind: 'set', target, path: ['port'], value: port },
    { kind: 'set', target, path: ['url'], value: null },
  ];
}

export function warnIfPortMayMove(
  { terminal, style, language }: Context,
  { settings }: StudioState,
  port: number,
): void {
  if (settings && mayMigrate({ ...settings, port }))
    terminal.tell(`${style.mark('warn')} ${movePortMessages[language].wouldMove(port, DEFAULT_PORT)}`);
}

/**
 * Asks the user to change the port in the running Studio, and returns whether Studio moved to `port`. Waits up to
 * `waitSeconds` if given. Otherwise waits until the user skips the step, or not at all if there is no terminal.
 */
export async function guideStudioToPort(
  context: Context,
  port: number,
  { waitSeconds }: { readonly waitSeconds?: number } = {},
): Promise<boolean> {
  const { terminal } = context;
  const text = movePortMessages[context.language];
  const hasMoved = (): Promise<boolean> => isStudioOn(context, port);
  if (await hasMoved()) return true;
  if (waitSeconds === undefined && !terminal.interactive) return false;

  const copied = (await copyText(context.host, String(port))) ? [text.copied] : [];
  const step = [text.enterPort(port), ...copied].join('\n');
  if (waitSeconds === undefined) return terminal.waitUntil(step, hasMoved);

  terminal.tell(step);
  const deadline = performance.now() + waitSeconds * 1000;
  return terminal.busy(text.waiting(port), async () => {
    while (performance.now() < deadline) {
      await sleep(POLL_MS);
      if (await hasMoved()) return true;
    }
    return false;
  });
}

/**
 * Whether Studio now uses this port. We test by connecting, since binding could take the port from Studio. While
 * Studio's "agent access" switch is off, Studio does not listen, so its settings file alone decides.
 */
async function isStudioOn({ host, profile }: Context, port: number): Promise<boolean> {
  const file = readSettings(host, profile);
  if (file.kind !== 'read' || file.settings.port !== port) return false;
  return !file.settings.enabled || (await recogniseStudio(port, limitByPortHolder(host, profile))) === 'studio';
}
