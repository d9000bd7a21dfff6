import type { View } from '../view.ts';

export function plainOrTechnical({ keepDetail }: Pick<View, 'keepDetail'>, technical: string, plain: string): string {
  if (technical !== plain) keepDetail?.(technical);
  return keepDetail ? plain : technical;
}
