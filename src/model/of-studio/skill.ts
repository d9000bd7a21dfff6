export const SKILL_NAME = 'narraleaf-make-game';

export function skillFolderOf(file: string): string | undefined {
  return new RegExp(String.raw`^.*[\\/]${SKILL_NAME}(?=[\\/])`).exec(file)?.[0];
}
