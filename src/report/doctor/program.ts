import type { View } from '../view.ts';

/** Matches the spellings of this program that contain no name chosen by the author. */
const KNOWN_PROGRAM =
  /^(?:node bin[\\/]run\.js|(?:npx(?:\.cmd)? |\.[\\/])?narraleaf(?:[-.](?:doctor|win32|win|windows|darwin|macos|linux|x64|arm64|exe|cmd|\d{1,4})){0,8})$/;

export function isKnownProgram(program: string): boolean {
  return KNOWN_PROGRAM.test(program);
}

/**
 * How a public report spells this program. The real path may include a project's name, and the author may have renamed
 * the file. `executable` is the file name of the single executable, which is typed from its own folder.
 */
export function publicProgram(typed: string, executable?: string): string {
  if (isKnownProgram(typed)) return typed;
  if (executable === undefined) return 'narraleaf';
  const isWindows = /\.exe$/i.test(executable);
  const name = isKnownProgram(executable) ? executable : `narraleaf${isWindows ? '.exe' : ''}`;
  return `.${isWindows ? '\\' : '/'}${name}`;
}

/** A view whose commands start with `program`, and name no profile folder. */
export function spelledAs<Spelling extends View>(view: Spelling, program: string): Spelling {
  return { ...view, cli: (args: string) => `${program} ${args}`.trimEnd() };
}
