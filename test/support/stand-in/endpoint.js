import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import http from 'node:http';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { refusalOf } from './calls.js';
import { lacksVersion, pageOf, sendEvents } from './dialect.js';
import { FAULTS } from './faults.js';
import { answerGuide } from './guide.js';
import { answerListing, failure, isRequest, parseJson, success } from './rpc.js';
import { needsProject, offeredTools } from './tools.js';
import { doWork } from './work.js';

const MAX_BODY = 4 * 1024 * 1024;
const MAX_SESSIONS = 64;
const MAX_STREAMS = 16;
const BAD_TOKEN = "Missing or wrong bearer token. Copy the configuration from Studio's Settings > Agent access.";

/** Serves MCP over Streamable HTTP on 127.0.0.1. Rejects with Node's error when the port cannot be bound. */
export async function serve(studio, port) {
  const server = http.createServer((request, response) => {
    buffer(request).then(
      (body) => handle(studio, request, body, response),
      () => response.destroy(),
    );
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return {
    port: server.address().port,
    async close() {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };
}

async function handle(studio, request, body, response) {
  const { method, url, headers } = request;
  const message = body.length > MAX_BODY ? undefined : parseJson(body.toString());
  const record = { method, path: url, headers, message };
  studio.requests.push(record);
  const send = (status, json, extra = {}) => {
    record.status = status;
    if (studio.dialect.sse && status === 200 && json) return sendEvents(response, json, extra);
    response.writeHead(status, json === undefined ? extra : { 'content-type': 'application/json', ...extra });
    return response.end(json === undefined ? undefined : JSON.stringify(json));
  };

  const refusal = turnAway(studio, request);
  await pause(studio, refusal ? 'refusal' : message?.method);
  if (refusal) return send(refusal.status, { error: refusal.error }, refusal.headers);
  const fault = studio.faults[message?.method ?? method];
  if (fault) return FAULTS[fault](response);
  if (method === 'DELETE') {
    studio.sessions.delete(headers['mcp-session-id']);
    return send(200);
  }
  if (method === 'GET' && studio.stream && headers.accept?.includes('text/event-stream')) {
    record.status = 200;
    return holdStream(studio, response);
  }
  if (method !== 'POST') return send(405, { error: 'Method not allowed.' }, { allow: 'POST, DELETE' });
  if (body.length > MAX_BODY) return send(413, { error: 'Request body too large.' });
  if (message === undefined) return send(400, failure(null, -32_700, 'Parse error'));
  if (lacksVersion(studio.dialect, message, headers)) return send(400, { error: 'Missing MCP-Protocol-Version.' });

  const session = { id: headers['mcp-session-id'], isNew: false };
  const requests = [message].flat().filter(isRequest);
  const answers = await Promise.all(requests.map((each) => answer(studio, each, session)));
  if (answers.length === 0) return send(202);
  return send(
    200,
    Array.isArray(message) ? answers : answers[0],
    session.isNew ? { 'mcp-session-id': session.id } : {},
  );
}

function turnAway(studio, { headers, url, socket }) {
  if (headers.origin !== undefined) return { status: 403, error: 'Requests from web pages are not accepted.' };
  if (![`127.0.0.1:${socket.localPort}`, `localhost:${socket.localPort}`].includes(headers.host?.toLowerCase())) {
    return { status: 403, error: 'Unexpected Host header.' };
  }
  if (/^bearer\s+(.+)$/i.exec(headers.authorization?.trim() ?? '')?.[1] !== studio.settings.token) {
    return {
      status: 401,
      error: studio.refusal ?? BAD_TOKEN,
      headers: { 'www-authenticate': 'Bearer' },
    };
  }
  const isEndpoint = url.split('?')[0].replace(/\/+$/, '') === '/mcp';
  return isEndpoint ? undefined : { status: 404, error: 'Not found. The endpoint is /mcp.' };
}

/** Holds an event stream open without sending an `endpoint` event, so a legacy SSE client waits for ever. */
function holdStream(studio, response) {
  response.writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-cache' }).write(': open\n\n');
  studio.streams.add(response.on('close', () => studio.streams.delete(response)));
  if (studio.streams.size > MAX_STREAMS) studio.streams.values().next().value.destroy();
}

async function answer(studio, message, session) {
  if (message.method === 'tools/call') return success(message.id, await runTool(studio, message.params, session));
  const guide = answerGuide(message);
  if (guide) return guide;
  const tools = offeredTools(studio.projects, studio.settings.blockedPluginTools);
  const result = answerListing(message, { version: studio.version, tools });
  if (!result) return failure(message.id, -32_601, `Method not found: ${message.method}`);
  if (message.method === 'initialize') {
    const client = message.params?.clientInfo?.name?.slice(0, 80);
    Object.assign(session, { id: randomUUID(), isNew: true });
    studio.sessions.set(session.id, client);
    if (studio.sessions.size > MAX_SESSIONS) studio.sessions.delete(studio.sessions.keys().next().value);
    studio.log('INFO', `[Agent] ${client || 'A client'} connected (protocol ${result.protocolVersion})`);
  }
  return success(message.id, message.method === 'tools/list' ? pageOf(studio.dialect, result, message) : result);
}

/** Runs a tool call and logs it. The call runs to completion even if the client cancels it or disconnects. */
async function runTool(studio, params, session) {
  const started = Date.now();
  const name = params?.name ?? '';
  const client = studio.sessions.get(session.id);
  const call = { name, arguments: params?.arguments, client, outcome: 'running' };
  studio.calls.push(call);
  const args = params?.arguments ?? {};
  const run = async () => {
    await pause(studio, name);
    return studio.results[name] ? { chosen: studio.results[name] } : doWork(studio, name, args);
  };
  const { code, text, image, effect, chosen } = refusalOf(studio, name, args) ?? (await inTurn(studio, name, run));
  if (effect) call.effect = { order: studio.calls.filter((each) => each.effect).length + 1, ...effect };
  call.outcome = code ?? 'ok';
  const outcome = `${call.outcome} in ${Date.now() - started}ms${client ? ` (${client})` : ''}`;
  studio.log(code ? 'WARN' : 'INFO', `[Agent] ${name || '(no name)'} ${outcome}`);
  return chosen ?? { content: [...(image ? [image] : []), { type: 'text', text }], isError: code !== undefined };
}

function inTurn(studio, name, run) {
  if (!studio.oneAtATime || !needsProject(name)) return run();
  studio.lastCall = (studio.lastCall ?? Promise.resolve()).then(run);
  return studio.lastCall;
}

async function pause(studio, key) {
  await studio.holds.pass(key);
  if (studio.delays[key] > 0) await sleep(studio.delays[key]);
}
