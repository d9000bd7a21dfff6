import { describeGarbled } from '../../messages/changes/damage.ts';
import { reportMessages } from '../../messages/support/report.ts';
import { UserError } from '../../model/exit.ts';
import { decodeInput, MAX_INPUT_BYTES, readStdin, type DecodedText } from '../../platform/terminal/stdin.ts';
import { typedPath } from '../../platform/terminal/typed-path.ts';
import { withSendersProgram, openReport, replyTo } from '../../report/doctor/saved.ts';
import type { Result } from '../../report/view.ts';
import type { Context } from '../context.ts';
import { present, type PresentOptions } from './present.ts';
import { inPublic, isPublic } from './share.ts';

/** How long to wait for a report on stdin. A piped `doctor --json` can take 3 s if a port does not answer. */
const PIPE_TIMEOUT_MS = 4000;

export async function presentSaved(context: Context, source: string, options: PresentOptions): Promise<Result> {
  const { text, garbled } = source === '-' ? await pastedText(context) : savedText(context, source);
  // Refuse a report whose text encoding is garbled, unless it has a `narraleaf-report:` line. That line holds a copy of
  // the report in plain ASCII, which survives a wrong encoding.
  if (garbled && !text.includes('narraleaf-report:')) {
    throw new UserError('not-a-report', describeGarbled(context.language));
  }
  const view = isPublic(options) ? inPublic(context) : context;
  const report = openReport(view, text, context.host.now(), isPublic(options));
  const result = await present(context, withSendersProgram(view, report), report, { ...options, saved: true });
  if (isPublic(options)) return result;
  return { ...result, text: `${result.text}\n\n${replyTo(context, text, report, context.host.now())}` };
}

async function pastedText({ host, language, terminal, cli }: Context): Promise<DecodedText> {
  const say = reportMessages[language];
  if (terminal.interactive) terminal.tell(say.pasteHere(host.platform === 'win32' ? 'Ctrl-Z, Enter' : 'Ctrl-D'));
  const input = await readStdin({ idleMs: PIPE_TIMEOUT_MS, paste: terminal.interactive });
  if (input.kind === 'text') return input;
  throw input.kind === 'none'
    ? new UserError('no-input', say.nothingPasted(cli('doctor --from report.md')))
    : tooLarge(language);
}

function savedText({ host, language, mask }: Context, source: string): DecodedText {
  const say = reportMessages[language];
  const file = typedPath(host, source);
  if ((host.files.info(file)?.size ?? 0) > MAX_INPUT_BYTES) throw tooLarge(language);
  const read = host.files.read(file);
  if (read.kind === 'file') return decodeInput(read.bytes);
  throw read.kind === 'missing'
    ? new UserError('file-missing', say.savedMissing(mask(file)))
    : new UserError('file-unreadable', say.savedUnreadable(mask(file)));
}

function tooLarge(language: Context['language']): UserError {
  return new UserError('too-large', reportMessages[language].savedTooLarge(MAX_INPUT_BYTES / 1024 / 1024));
}
