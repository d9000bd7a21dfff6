import { doctorMessages } from '../messages/commands/doctor.ts';
import { observeStudio, type ObserveOptions, type StudioState } from '../studio/observe.ts';
import type { Context } from './context.ts';

/** Reads Studio's state while showing a spinner, since a busy Studio can take seconds over each reply. */
export function observeWithSpinner(
  { host, profile, terminal, language }: Context,
  options?: ObserveOptions,
): Promise<StudioState> {
  return terminal.busy(doctorMessages[language].waitingForStudio, () => observeStudio(host, profile, options));
}
