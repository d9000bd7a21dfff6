import type { Readable, Writable } from 'node:stream';
import { textAt, valueAt, type Json, type JsonObject } from '../model/json.ts';
import type { Host } from '../platform/host.ts';
import type { Profile } from '../studio/profile.ts';
import { internalError, type Answer } from './answer.ts';
import type { App } from './app.ts';
import { createCalls } from './calls.ts';
import { createCancellations } from './cancellations.ts';
import { createCatalogue } from './catalogue.ts';
import { createLongResults } from './long-results.ts';
import { answerRequest, methodNotFound, type RequestContext } from './requests.ts';
import { createSession } from './session.ts';
import { createStdio, type Stdio } from './stdio.ts';
import { createWaiting } from './waiting.ts';
import { within } from './within.ts';

const PROGRESS_MS = 5000;
/** The timeout for closing the session with Studio. Apps kill an MCP server about 2 s after asking it to exit. */
const CLOSE_TIMEOUT_MS = 800;

export interface RelayOptions extends Pick<RequestContext, 'diagnose' | 'version'> {
  readonly host: Host;
  readonly profile: Profile;
  readonly identifyApp: (name: string) => App;
  readonly input: Readable;
  readonly output: Writable;
  readonly stopped: Promise<unknown>;
}

export async function runRelay(options: RelayOptions): Promise<void> {
  const stdio = createStdio(options.input, options.output);
  const cancellations = createCancellations();
  let context: RequestContext | undefined;

  async function answer(method: string, params: JsonObject, signal: AbortSignal): Promise<Answer | undefined> {
    await stdio.drained();
    if (signal.aborted) return undefined;
    if (method === 'ping') return { result: {} };
    // Some agent apps first try a newer MCP handshake. They fall back to `initialize` on "method not found".
    if (!context && method !== 'initialize') return methodNotFound(`${method} (send initialize first)`);
    context ??= createRequestContext(options, stdio, params);
    const stopProgress = reportProgress(stdio, context.app, valueAt(params, ['_meta', 'progressToken']));
    return answerRequest(context, method, params, signal).finally(stopProgress);
  }

  const served = stdio.serve({
    async request(id, method, params) {
      const signal = cancellations.open(id);
      const response = await answer(method, params, signal).catch(internalError);
      cancellations.noteAnswered(id);
      // A cancelled request gets no response, because agent apps treat a response after cancellation as a server error.
      return signal.aborted ? undefined : response;
    },
    notification(method, params) {
      if (method === 'notifications/cancelled') cancellations.cancel(params.requestId, params.reason);
    },
  });
  // Before exiting, send Studio any tool calls that are still queued: the model was told that they would be sent.
  await Promise.race([served.then((end) => end === 'done' && context?.calls.allSent()), options.stopped]);
  if (context) await within(context.session.end(), CLOSE_TIMEOUT_MS);
}

function createRequestContext(options: RelayOptions, stdio: Stdio, initializeParams: JsonObject): RequestContext {
  const { host, profile, diagnose, version } = options;
  const app = options.identifyApp(textAt(initializeParams, ['clientInfo', 'name']) ?? '');
  const session = createSession({
    host,
    profile,
    initializeParams,
    outputDrained: stdio.drained,
    onOpen: () => catalogue.onStudioBack(),
    onNotification: (message) => catalogue.onNotification(message),
  });
  const catalogue = createCatalogue(host, session, stdio.notify);
  const calls = createCalls(host, profile, session);
  const waiting = createWaiting({
    limitMs: app.waitLimitMs,
    isLastChance: stdio.hasInputEnded,
    isOvertaken: calls.isOvertaken,
  });
  return { app, session, catalogue, calls, waiting, longResults: createLongResults(app), diagnose, version };
}

/**
 * Sends progress notifications at intervals, because some agent apps restart a request's timeout on each one. Returns a
 * function that stops the notifications.
 */
function reportProgress(stdio: Stdio, app: App, progressToken: Json | undefined): () => void {
  if (progressToken === undefined) return () => {};
  let progress = 0;
  const timer = setInterval(
    () => stdio.notify({ method: 'notifications/progress', params: { progressToken, progress: ++progress } }, true),
    Math.min(PROGRESS_MS, app.waitLimitMs() / 3 || PROGRESS_MS),
  );
  return () => clearInterval(timer);
}
