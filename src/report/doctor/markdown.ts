import { createStyle } from '../style.ts';
import type { View } from '../view.ts';
import { compactLine } from './compact.ts';
import type { Report } from './report.ts';
import { renderReport, type TextOptions } from './text.ts';

const FENCE = '```';

/** The report in a code block, then its compact line as inline code, which a page wraps where a block would scroll. */
export function renderMarkdown(view: View, report: Report, options: TextOptions): string {
  const style = createStyle({ colour: false, unicode: true });
  // A longer fence would do for Markdown itself, but chat clients end a block at any three backticks.
  const text = renderReport({ ...view, style }, report, { ...options, shared: true }).replaceAll(FENCE, "'''");
  return [`${FENCE}text`, text, FENCE, '', `\`${compactLine(report)}\``].join('\n');
}
