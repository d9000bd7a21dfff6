import { describeGarbled } from '../messages/changes/damage.ts';
import { logMessages } from '../messages/commands/log.ts';
import { EXIT, UserError } from '../model/exit.ts';
import { parseSince } from '../model/since.ts';
import { errorCode, isSystemError } from '../platform/system-error.ts';
import { streamFileLines } from '../platform/text-lines.ts';
import { typedPath } from '../platform/terminal/typed-path.ts';
import { renderLog, renderLogMarkdown, type LogAnswer } from '../report/log.ts';
import type { Result } from '../report/view.ts';
import { logFolder, logRotations } from '../studio/log/files.ts';
import { summariseLog } from '../studio/log/summary.ts';
import { readSettings } from '../studio/settings.ts';
import type { Context } from './context.ts';
import { inPublic, isPublic, share, type ShareOptions } from './doctor/share.ts';

const LIMIT_MIB = 256;

interface LogOptions extends ShareOptions {
  readonly file?: string;
  readonly since?: string;
}

export async function showLog(context: Context, options: LogOptions): Promise<Result> {
  const { host, profile } = context;
  const say = logMessages[context.language];
  const since = options.since === undefined ? undefined : parseSince(options.since, host.now());
  if (options.since !== undefined && !since) throw new UserError('usage', say.badSince, EXIT.usage);
  // Reading the settings registers Studio's token as a secret, so that it is masked in log lines whatever its shape.
  readSettings(host, profile);

  const files = findLogs(context, options.file);
  const { entries, ...summary } = await summariseLog(linesOf(context, files), since);
  if (options.file !== undefined && entries === 0 && summary.unreadableLines > 0) {
    throw new UserError('not-a-log', say.notALog(context.mask(files.at(-1) ?? '')));
  }
  if (JSON.stringify(summary).includes('\uFFFD')) context.terminal.tell(describeGarbled(context.language));
  const answer: LogAnswer = context.mask({ files, since: since?.toISOString(), ...summary });
  if (!isPublic(options)) return { exit: EXIT.ok, json: answer, text: renderLog(context, answer, host.now()) };

  const shared = (await import('../report/mask/public-log.ts')).publicLog(answer);
  const markdown = renderLogMarkdown(inPublic(context), shared, host.now());
  return { exit: EXIT.ok, json: shared, text: await share(context, 'log', markdown, options) };
}

function findLogs({ host, profile, language, mask }: Context, typed: string | undefined): string[] {
  const say = logMessages[language];
  const place = typed === undefined ? logFolder(host, profile) : typedPath(host, typed);
  const kind = host.files.info(place)?.kind;
  // Refuse a pipe or a device as the log file, because reading one could block for ever.
  if (kind === 'other') throw new UserError('not-a-log', say.notALog(mask(place)));
  const isFile = (file: string): boolean => host.files.info(file)?.kind === 'file';
  const files = kind === 'file' ? [place] : logRotations(host, place).filter(isFile).reverse();
  if (files.length === 0) {
    throw new UserError('file-missing', (typed === undefined ? say.noLog : say.noFile)(mask(place)));
  }
  const size = files.reduce((sum, file) => sum + (host.files.info(file)?.size ?? 0), 0);
  if (size > LIMIT_MIB * 1024 * 1024) throw new UserError('too-large', say.tooLarge(mask(place), LIMIT_MIB));
  return files;
}

async function* linesOf({ language, mask }: Context, files: readonly string[]): AsyncGenerator<string[]> {
  for (const file of files) {
    try {
      yield* streamFileLines(file);
    } catch (error) {
      const code = errorCode(error);
      if (code === undefined || !isSystemError(error)) throw error;
      // A missing file is no error, because Studio may rotate its log files while we read them.
      if (code !== 'ENOENT') throw new UserError('file-unreadable', logMessages[language].unreadable(mask(file), code));
    }
  }
}
