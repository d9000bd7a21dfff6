import type { View } from '../view.ts';

/**
 * Chooses between two wordings of a message. The interactive wizard gets `plain`, and `technical` is saved in case the
 * user asks for details. Every other command gets `technical`.
 */
export function plainOrTechnical({ keepDetail }: Pick<View, 'keepDetail'>, technical: string, plain: string): string {
  if (technical !== plain) keepDetail?.(technical);
  return keepDetail ? plain : technical;
}
