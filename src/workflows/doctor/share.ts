import { reportMessages } from '../../messages/support/report.ts';
import { pathsOf } from '../../platform/paths.ts';
import { currentInvocation } from '../../platform/terminal/invocation.ts';
import { publicProgram, withProgramName } from '../../report/doctor/program.ts';
import type { Context } from '../context.ts';

export interface ShareOptions {
  readonly markdown?: boolean;
  readonly copy?: boolean;
}

export function isPublic({ markdown, copy }: ShareOptions): boolean {
  return Boolean(markdown || copy);
}

export function inPublic(context: Context): Context {
  const { executable, script } = currentInvocation();
  const name = script === undefined ? pathsOf(context.host).basename(executable) : undefined;
  return withProgramName(context, publicProgram(context.cli(''), name));
}

export async function share(
  context: Context,
  command: string,
  markdown: string,
  { copy }: ShareOptions,
): Promise<string> {
  if (!copy) return markdown;
  const { host, terminal } = context;
  const say = reportMessages[context.language];
  const { copyText } = await import('../../platform/terminal/clipboard.ts');
  const copied = await terminal.busy(say.copying, () => copyText(host, `${markdown}\n`));
  // The message about the clipboard is printed after the report, so that it does not scroll out of sight.
  terminal.print(markdown);
  terminal.tell(
    `\n${copied ? say.copied : `${say.noClipboard}\n  ${context.cli(`${command} --markdown`)} > report.md`}`,
  );
  return '';
}
