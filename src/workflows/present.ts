import { reportMessages } from '../messages/report.ts';
import type { ClientId } from '../model/client-id.ts';
import { UserError } from '../model/exit.ts';
import type { Finding } from '../model/finding.ts';
import { pathsOf } from '../platform/paths.ts';
import { decodeText, MAX_INPUT_BYTES, readStdin } from '../platform/stdin.ts';
import { systemName } from '../platform/system-name.ts';
import { buildReport, exitOf, reportOf, tell, type Report } from '../report/report.ts';
import type { Result } from '../report/terminal.ts';
import { renderReport } from '../report/text.ts';
import type { Context } from './context.ts';

export interface PresentOptions {
  readonly verbose?: boolean;
  readonly markdown?: boolean;
  readonly copy?: boolean;
  /** The author is about to be asked what to do next. */
  readonly guided?: boolean;
  /** The clients that were named with `--client`, which the suggested commands name too. */
  readonly clients?: readonly ClientId[];
}

/** Long enough for `doctor --json` at the other end of the pipe to wait out a silent port. */
const PIPE_PATIENCE_MS = 4000;

export async function presentReport(
  context: Context,
  { findings, studioVersion }: { readonly findings: readonly Finding[]; readonly studioVersion?: string },
  options: PresentOptions,
): Promise<Result> {
  const { host } = context;
  const environment = {
    cli: context.version,
    node: process.versions.node,
    os: systemName(host),
    studio: studioVersion,
  };
  const generatedAt = host.now();
  const report = buildReport(context, { findings, environment, generatedAt });
  if (!isPublic(options)) return present(context, report, options);

  const { maskProjects } = await import('../report/mask-projects.ts');
  const view = inPublic(context);
  const told = maskProjects(report.findings, context.mask(host.cwd)).map((data) => tell(view, data, generatedAt));
  return present(context, reportOf(view, told, environment, generatedAt), options);
}

/** Shows a report that was saved or pasted: `source` is a file, or `-` for stdin. */
export async function presentSaved(context: Context, source: string, options: PresentOptions): Promise<Result> {
  const text = source === '-' ? await pastedText(context) : savedText(context, source);
  const { openReport } = await import('../report/saved.ts');
  const view = isPublic(options) ? inPublic(context) : context;
  return present(context, openReport(view, text, context.host.now(), isPublic(options)), options);
}

async function present(context: Context, report: Report, options: PresentOptions): Promise<Result> {
  const result = { exit: exitOf(report), json: report };
  if (!isPublic(options)) return { ...result, text: renderReport(context, report, options) };
  const markdown = (await import('../report/markdown.ts')).renderMarkdown(inPublic(context), report, options);
  if (!options.copy) return { ...result, text: markdown };

  const { host, terminal } = context;
  const say = reportMessages[context.language];
  const { copyText } = await import('../platform/clipboard.ts');
  const copied = await terminal.busy(say.copying, () => copyText(host, `${markdown}\n`));
  // The outcome comes after the report, where the author is looking.
  terminal.print(markdown);
  terminal.tell(`\n${copied ? say.copied : `${say.noClipboard}\n  ${context.cli('doctor --markdown')} > report.md`}`);
  return { ...result, text: '' };
}

function isPublic({ markdown, copy }: PresentOptions): boolean {
  return Boolean(markdown || copy);
}

/** The way to this program, or to the profile, may lead through a project's folder. */
function inPublic(context: Context): Context {
  const program = context.cli('');
  const namesFolders = /[\\/]/.test(program.replace(/^node (?=bin[\\/]run\.js$).*|^\.[\\/](?=[^\\/]+$)/, ''));
  return { ...context, cli: (args) => `${namesFolders ? 'narraleaf' : program} ${args}`.trimEnd() };
}

async function pastedText({ host, language, terminal, cli }: Context): Promise<string> {
  const say = reportMessages[language];
  if (terminal.interactive) terminal.tell(say.pasteHere(host.platform === 'win32' ? 'Ctrl-Z, Enter' : 'Ctrl-D'));
  const input = await readStdin({ language, idleMs: PIPE_PATIENCE_MS, paste: terminal.interactive });
  if (input.kind === 'text') return input.text;
  throw input.kind === 'none'
    ? new UserError('no-input', say.nothingPasted(cli('doctor --from report.md')))
    : tooLarge(language);
}

function savedText({ host, language, mask }: Context, source: string): string {
  const say = reportMessages[language];
  const file = pathsOf(host).resolve(host.cwd, source);
  if ((host.files.info(file)?.size ?? 0) > MAX_INPUT_BYTES) throw tooLarge(language);
  const read = host.files.read(file);
  if (read.kind === 'file') return decodeText(read.bytes, language);
  throw read.kind === 'missing'
    ? new UserError('file-missing', say.savedMissing(mask(file)))
    : new UserError('file-unreadable', say.savedUnreadable(mask(file)));
}

function tooLarge(language: Context['language']): UserError {
  return new UserError('too-large', reportMessages[language].savedTooLarge(MAX_INPUT_BYTES / 1024 / 1024));
}
