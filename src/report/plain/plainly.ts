import type { View } from '../view.ts';

/** Returns `plain` in the interactive wizard, saving `technical` for its details view, and `technical` elsewhere. */
export function plainly({ keepDetail }: Pick<View, 'keepDetail'>, technical: string, plain: string): string {
  if (technical !== plain) keepDetail?.(technical);
  return keepDetail ? plain : technical;
}
