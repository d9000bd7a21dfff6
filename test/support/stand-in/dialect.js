/** Sends `answer` as a server-sent event, after an SSE comment and a log notification. The stream stays open. */
export function sendEvents(response, answer, headers) {
  const notice = { jsonrpc: '2.0', method: 'notifications/message', params: { level: 'info', data: 'Working.' } };
  const event = (json) => `event: message\r\ndata: ${JSON.stringify(json)}\r\n\r\n`;
  response.writeHead(200, { 'content-type': 'text/event-stream; charset=utf-8', ...headers });
  response.write(`: open\r\n\r\n${event(notice)}${event(answer)}`);
}

/** Paginates a `tools/list` result: returns the page that starts at the request's cursor. */
export function pageOf({ pageSize, endlessPages }, { tools }, { params }) {
  if (!pageSize) return { tools };
  const start = Number(params?.cursor ?? 0);
  const end = start + pageSize;
  return { tools: tools.slice(start, end), ...(endlessPages || end < tools.length ? { nextCursor: String(end) } : {}) };
}

export function lacksVersion({ wantsVersion }, message, headers) {
  return wantsVersion === true && message.method !== 'initialize' && headers['mcp-protocol-version'] === undefined;
}
