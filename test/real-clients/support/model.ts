import { once } from 'node:events';
import http from 'node:http';
import { text as readText } from 'node:stream/consumers';

// A fake LLM that follows a script, in the four API formats that the real clients speak. For each format, `tools` and
// `results` extract the offered tools and the tool results from a request. `answer` builds the reply's events: a tool
// call, or the text "Done." if there is no call.

const ANTHROPIC = {
  tools: ({ tools = [] }) => tools.map(({ name }) => ({ fullName: name, name })),
  results: ({ messages }) =>
    messages.flatMap(({ content }) => content).flatMap((part) => (part.type === 'tool_result' ? [part.content] : [])),
  answer(call) {
    const usage = { input_tokens: 1, output_tokens: 1 };
    const [block, delta, reason] = call
      ? [
          { type: 'tool_use', id: call.id, name: call.name, input: {} },
          { type: 'input_json_delta', partial_json: JSON.stringify(call.args) },
          'tool_use',
        ]
      : [{ type: 'text', text: '' }, { type: 'text_delta', text: 'Done.' }, 'end_turn'];
    const message = { id: `message_${call?.id}`, type: 'message', role: 'assistant', model: 'scripted', content: [] };
    return [
      { type: 'message_start', message: { ...message, usage } },
      { type: 'content_block_start', index: 0, content_block: block },
      { type: 'content_block_delta', index: 0, delta },
      { type: 'content_block_stop', index: 0 },
      { type: 'message_delta', delta: { stop_reason: reason }, usage },
      { type: 'message_stop' },
    ];
  },
};

const OPENAI_RESPONSES = {
  tools: ({ tools = [] }) =>
    tools.flatMap(({ type, name = type, tools: members }) =>
      members
        ? members.map((member) => ({ fullName: [name, member.name].join('__'), namespace: name, name: member.name }))
        : [{ fullName: name, name }],
    ),
  results: ({ input }) => input.flatMap((item) => (item.type === 'function_call_output' ? [item.output] : [])),
  answer(call) {
    const item = call
      ? {
          type: 'function_call',
          call_id: call.id,
          namespace: call.namespace,
          name: call.name,
          arguments: JSON.stringify(call.args),
        }
      : { type: 'message', id: 'message', role: 'assistant', content: [{ type: 'output_text', text: 'Done.' }] };
    const response = { id: 'response' };
    return [
      { type: 'response.created', response },
      { type: 'response.output_item.done', item },
      { type: 'response.completed', response },
    ];
  },
};

const OPENAI_CHAT = {
  tools: ({ tools = [] }) =>
    tools.map((tool) => (tool.function ?? tool.custom).name).map((name) => ({ fullName: name, name })),
  results: ({ messages }) => messages.flatMap(({ role, content }) => (role === 'tool' ? [content] : [])),
  answer(call) {
    const chunk = (delta, reason) => ({
      id: 'chat',
      object: 'chat.completion.chunk',
      created: 1,
      model: 'scripted',
      choices: [{ index: 0, delta, finish_reason: reason }],
    });
    const wanted = call && { name: call.name, arguments: JSON.stringify(call.args) };
    const said = call
      ? { tool_calls: [{ index: 0, id: call.id, type: 'function', function: wanted }] }
      : { content: 'Done.' };
    return [chunk({ role: 'assistant', ...said }, null), chunk({}, call ? 'tool_calls' : 'stop'), '[DONE]'];
  },
};

const GEMINI = {
  tools: ({ tools = [] }) =>
    tools
      .flatMap(({ functionDeclarations = [] }) => functionDeclarations)
      .map(({ name }) => ({ fullName: name, name })),
  results: ({ contents }) =>
    contents.flatMap(({ parts }) => parts).flatMap((part) => part.functionResponse?.response ?? []),
  answer(call) {
    const part = call ? { functionCall: { name: call.name, args: call.args } } : { text: 'Done.' };
    return [{ candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }] }];
  },
};

const FORMAT_BY_PATH_END = {
  '/messages': ANTHROPIC,
  '/responses': OPENAI_RESPONSES,
  '/chat/completions': OPENAI_CHAT,
  ':streamGenerateContent': GEMINI,
};

/**
 * Starts a fake LLM server on loopback. For each request, `decide({tools, results})` returns `{tool, args}` to call a
 * tool, or nothing to end the turn. The returned `requests` records each request's tools, results and text.
 */
export async function startModel(decide) {
  const requests = [];
  const server = http.createServer((request, response) => void answer(request, response));
  async function answer(request, response) {
    const text = await readText(request).catch(() => '');
    const [path] = request.url.split('?');
    const [, format] = Object.entries(FORMAT_BY_PATH_END).find(([end]) => path.endsWith(end)) ?? [];
    if (!format || !text) return void response.writeHead(404).end();

    const body = JSON.parse(text);
    const seen = { tools: format.tools(body), results: format.results(body).map(asText), text };
    requests.push(seen);
    const choice = await decide(seen);
    const call = choice && { ...choice.tool, args: choice.args, id: `call_${requests.length}` };
    response.writeHead(200, { 'content-type': 'text/event-stream' }).end(format.answer(call).map(asEvent).join(''));
  }
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    requests,
    close: () => server.close().closeAllConnections(),
  };
}

function asText(value) {
  return typeof value === 'string' ? value : JSON.stringify(value);
}

/** Formats a server-sent event in pure ASCII, because CodeBuddy garbles a character that spans two 64 KiB chunks. */
function asEvent(event) {
  const data = asText(event).replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
  return `${event.type ? `event: ${event.type}\n` : ''}data: ${data}\n\n`;
}
