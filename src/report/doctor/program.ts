import type { View } from '../view.ts';

/** Matches the standard commands that start this program, which hold no private name and so are safe to publish. */
const KNOWN_PROGRAM =
  /^(?:node bin[\\/]run\.js|(?:npx(?:\.cmd)? |\.[\\/])?narraleaf(?:[-.](?:doctor|win32|win|windows|darwin|macos|linux|x64|arm64|exe|cmd|\d{1,4})){0,8})$/;

export function isKnownProgram(program: string): boolean {
  return KNOWN_PROGRAM.test(program);
}

/**
 * Returns the command that starts this program, for a public report. The command that the user `typed` is replaced if
 * unusual, as its path may be private. `executable` is the file name of the standalone executable, if running as one.
 */
export function publicProgram(typed: string, executable?: string): string {
  if (isKnownProgram(typed)) return typed;
  if (executable === undefined) return 'narraleaf';
  const isWindows = /\.exe$/i.test(executable);
  const name = isKnownProgram(executable) ? executable : `narraleaf${isWindows ? '.exe' : ''}`;
  return `.${isWindows ? '\\' : '/'}${name}`;
}

export function withProgramName<Spelling extends View>(view: Spelling, program: string): Spelling {
  return { ...view, cli: (args: string) => `${program} ${args}`.trimEnd() };
}
