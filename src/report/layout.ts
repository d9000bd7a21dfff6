import type { Style } from './view.ts';

export function indented(lines: readonly string[]): string[] {
  return lines.map((line) => `  ${line}`);
}

export function joinParagraphs(paragraphs: readonly (readonly string[])[]): string {
  return paragraphs.map((lines) => lines.join('\n')).join('\n\n');
}

export function stepLines({ arrow }: Style, remedy: string | undefined): string[] {
  const steps = remedy ? remedy.split('\n') : [];
  return steps.map((step, index) => `    ${index === 0 ? arrow : ' '.repeat(arrow.length)} ${step}`);
}
