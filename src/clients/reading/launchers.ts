/** Programs whose whole job is to start the one named after them. */
const LAUNCHER = /(?:^|[/\\])(?:cmd|env|wsl|npx|bunx|pnpx|npm|pnpm|yarn|node)(?:\.exe|\.cmd)?$/i;
/** A word that a launcher takes before the program's name: a flag, a verb such as `exec`, or `NAME=value`. */
const LAUNCHER_WORD = /^(?:--?[\w-]*|\/[a-z]|exec|dlx|call|\w+=.*)$/is;

/** Strips launchers from a command: `cmd /c npx -y mcp-remote URL` gives `mcp-remote URL`. */
export function withoutLaunchers(words: readonly string[]): readonly string[] {
  const start = words.findIndex((word, index) => !LAUNCHER.test(word) && !(index > 0 && LAUNCHER_WORD.test(word)));
  return start === -1 ? words : words.slice(start);
}
