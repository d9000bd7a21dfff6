import { errorMessages } from '../../messages/cli/errors.ts';
import { EXIT, UserError } from '../../model/exit.ts';
import type { Host } from '../../platform/host.ts';
import { errorCode } from '../../platform/system-error.ts';
import { writeLine, writeResult } from '../../report/output.ts';
import { terminalFeaturesOf } from '../../report/style.ts';
import { interruption } from '../../report/terminal/console.ts';
import { createContext, type BaseFlags, type Context } from '../../workflows/context.ts';
import { printStack } from '../../workflows/debug.ts';

const MAX_CAUSE_LENGTH = 300;
/** How long after a command ends the process is forced to exit, in case a socket or child process keeps it alive. */
const FORCED_EXIT_MS = 250;

export function guardProcess(flags: BaseFlags, host: Host): void {
  const reportAndExit = (reason: (context: Context) => unknown): void => {
    const context = createContext(flags, host);
    // Print a newline, so that the error is not on the same line as a spinner or an echoed ^C.
    if (process.stderr.isTTY) process.stderr.write('\n');
    if (terminalFeaturesOf(context.host, process.stdout.isTTY).colour) process.stdout.write('\x1b[?25h');
    reportError(flags, host, reason(context));
    process.exit();
  };
  process.on('SIGINT', () => reportAndExit((context) => interruption(context.language)));
  process.on('uncaughtException', (error) => reportAndExit(() => error));
  // A closed pipe, as in `narraleaf doctor | head`, must not crash the process while it is changing files.
  for (const stream of [process.stdout, process.stderr]) {
    stream.removeAllListeners('error').on('error', (error) => {
      if (errorCode(error) !== 'EPIPE' && errorCode(error) !== 'EOF') process.exitCode = EXIT.failed;
    });
  }
}

export function reportError(flags: BaseFlags, host: Host, error: unknown): void {
  const context = createContext(flags, host);
  const { code, exit, message: raw } = error instanceof UserError ? error : crashError(context, error);
  const message = context.mask(raw.split('\n')).join('\n');
  if (!flags.json) writeLine(process.stderr, message, host.secrets);
  if (!(error instanceof UserError)) printStack(context.host, error);
  writeResult({ exit, json: { error: { code, message } }, text: '' }, flags.json ?? false, host.secrets);
}

export function exitWhenFlushed(): void {
  const exitIfWritten = (): void => {
    if (process.stdout.writableLength + process.stderr.writableLength === 0) process.exit();
  };
  // On Linux and macOS we exit at once, which saves the time that V8 takes to shut down. On Windows we exit after a
  // delay, because newer Node.js versions can abort there if they exit right after a network request.
  if (process.platform !== 'win32') setImmediate(exitIfWritten);
  setInterval(exitIfWritten, FORCED_EXIT_MS).unref();
}

function crashError({ language, mask, version }: Context, error: unknown): UserError {
  const [firstLine = ''] = (error instanceof Error ? `${error.name}: ${error.message}` : String(error)).split('\n');
  // A SyntaxError's message is left out, because it quotes the parsed text, which may contain a secret.
  const cause = error instanceof SyntaxError ? error.name : mask(firstLine).slice(0, MAX_CAUSE_LENGTH);
  return new UserError('internal', errorMessages[language].crashed(cause, version));
}
