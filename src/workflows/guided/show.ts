import type { Result } from '../../report/view.ts';
import type { Context } from '../context.ts';

/** Prints a workflow's result, followed by an empty line. */
export function show({ terminal }: Context, { text }: Result): void {
  terminal.print(text.trim() ? `${text.trimEnd()}\n` : '');
}
