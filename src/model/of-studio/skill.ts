/** The folder name of Studio's agent skill, a set of instructions that teaches an AI agent to make a game. */
export const SKILL_NAME = 'narraleaf-make-game';

export function skillFolderOf(file: string): string | undefined {
  return new RegExp(String.raw`^.*[\\/]${SKILL_NAME}(?=[\\/])`).exec(file)?.[0];
}
