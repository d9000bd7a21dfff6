/**
 * Makes the fake model (support/model.ts) follow a script. A script is a generator function that yields `[name, args]`
 * to call a tool, and receives the result as text. Its argument, `view`, holds the `tools` and `results` of the
 * client's latest request to the model.
 */
export function makePlayer(script) {
  const view = { tools: [], results: [] };
  const steps = script(view);
  const player = { decide, calls: [], requests: [], isDone: false, value: undefined, error: undefined };

  function decide(request) {
    // Ignore a request for a chat title. Such a request offers no tools, or (from the Grok client) only a title tool.
    if (request.tools.every(({ name }) => name?.includes('title')) || player.isDone) return undefined;
    player.requests.push(request);
    try {
      return nextCall(request);
    } catch (error) {
      Object.assign(player, { isDone: true, error });
      return undefined;
    }
  }

  function nextCall({ tools, results }) {
    if (results.length !== player.calls.length) {
      throw new Error(
        `After ${player.calls.length} calls the client shows ${results.length} results. It may be compacting the history.`,
      );
    }
    Object.assign(view, { tools, results: results.map(unwrap) });
    const { done, value } = steps.next(view.results.at(-1));
    if (done) return void Object.assign(player, { isDone: true, value });

    const [name, args] = value;
    const tool = tools.find(({ fullName }) => fullName === name);
    if (!tool) throw new Error(`The client offers no ${name}.`);
    player.calls.push(name);
    return { tool, args };
  }
  return player;
}

/**
 * Text that clients add around a tool result: a "Wall time" header (Codex, Kimi Code, Pi), `<untrusted_context>` tags
 * (Gemini CLI) and a `<system-reminder>` (Claude Code).
 */
const FRAMES = [
  /^Wall time.*\n(?:Output:\n?)?/,
  /^Script completed\nWall time.*\nOutput:\n+/,
  /^<untrusted_context>\n|\n<\/untrusted_context>$/g,
  /\s*<system-reminder>[^]*<\/system-reminder>\s*$/,
];

/** Returns a tool result's plain text, without any JSON wrapper or the headers and tags that clients add. */
function unwrap(value) {
  if (Array.isArray(value)) return value.map(unwrap).filter(Boolean).join('\n');
  if (typeof value !== 'string') return unwrap(value.text ?? value.output ?? value.content ?? value.error ?? '');
  const bare = FRAMES.reduce((text, frame) => text.replace(frame, ''), value);
  try {
    return /^\s*[[{]/.test(bare) ? unwrap(JSON.parse(bare)) || bare : bare;
  } catch {
    return bare;
  }
}
