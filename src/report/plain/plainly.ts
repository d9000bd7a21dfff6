import type { View } from '../view.ts';

/** Gives `plain` on the guided path, where `technical` is kept for the details. Gives `technical` everywhere else. */
export function plainly({ keepDetail }: Pick<View, 'keepDetail'>, technical: string, plain: string): string {
  if (technical !== plain) keepDetail?.(technical);
  return keepDetail ? plain : technical;
}
