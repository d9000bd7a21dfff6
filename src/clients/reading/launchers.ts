const LAUNCHER = /(?:^|[/\\])(?:cmd|env|wsl|npx|bunx|pnpx|npm|pnpm|yarn|node)(?:\.exe|\.cmd)?$/i;
const LAUNCHER_WORD = /^(?:--?[\w-]*|\/[a-z]|exec|dlx|call|\w+=.*)$/is;

/** Strips programs that only start another program: `cmd /c npx -y mcp-remote URL` becomes `mcp-remote URL`. */
export function withoutLaunchers(words: readonly string[]): readonly string[] {
  const start = words.findIndex((word, index) => !LAUNCHER.test(word) && !(index > 0 && LAUNCHER_WORD.test(word)));
  return start === -1 ? words : words.slice(start);
}
