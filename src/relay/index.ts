import type { Readable, Writable } from 'node:stream';
import { valueAt, type Json, type JsonObject } from '../model/json.ts';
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
/** The timeout for ending the session in Studio. Apps kill a server about two seconds after they tell it to leave. */
const LEAVE_TIMEOUT_MS = 800;

export interface RelayOptions extends Pick<RequestContext, 'diagnose' | 'version'> {
  readonly host: Host;
  readonly profile: Profile;
  /** Works out which app this is, given the name that it gives in `initialize`. */
  readonly identifyApp: (name: string) => App;
  readonly input: Readable;
  readonly output: Writable;
  /** Resolves when the process is told to stop. */
  readonly stopped: Promise<unknown>;
}

/** Serves MCP on the two streams until the app leaves, and then ends the app's session in Studio. */
export async function runRelay(options: RelayOptions): Promise<void> {
  const stdio = createStdio(options.input, options.output);
  const cancellations = createCancellations();
  let context: RequestContext | undefined;

  async function answer(method: string, params: JsonObject, signal: AbortSignal): Promise<Answer | undefined> {
    await stdio.drained();
    if (signal.aborted) return undefined;
    if (method === 'ping') return { result: {} };
    // An app that probes with a newer MCP handshake falls back to `initialize` when it gets "method not found".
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
      // A cancelled request gets no response: apps take a late one for a fault of the server.
      return signal.aborted ? undefined : response;
    },
    notification(method, params) {
      if (method === 'notifications/cancelled') cancellations.cancel(params.requestId, params.reason);
    },
  });
  // Queued write calls are sent before exiting, because the model was told that they would be.
  await Promise.race([served.then((end) => end === 'done' && context?.calls.allSent()), options.stopped]);
  if (context) await within(context.session.end(), LEAVE_TIMEOUT_MS);
}

function createRequestContext(options: RelayOptions, stdio: Stdio, greeting: JsonObject): RequestContext {
  const { host, profile, diagnose, version } = options;
  const name = valueAt(greeting, ['clientInfo', 'name']);
  const app = options.identifyApp(typeof name === 'string' ? name : '');
  const session = createSession({
    host,
    profile,
    greeting,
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

/** Sends progress notifications, on which some apps restart their timeout. Gives the function that stops them. */
function reportProgress(stdio: Stdio, app: App, progressToken: Json | undefined): () => void {
  if (progressToken === undefined) return () => {};
  let progress = 0;
  const timer = setInterval(
    () => stdio.notify({ method: 'notifications/progress', params: { progressToken, progress: ++progress } }, true),
    Math.min(PROGRESS_MS, app.waitLimitMs() / 3 || PROGRESS_MS),
  );
  return () => clearInterval(timer);
}
