import { type JsonObject, objectAt } from '../model/json.ts';
import { type Answer, isFailure, protocolError } from './answer.ts';
import { LISTS, type ListName, type ToolList } from './catalogue.ts';
import type { Session } from './session.ts';
import { failureText, texts } from './texts.ts';
import { callTool, type ToolContext } from './tool-calls.ts';
import { listedTools } from './tool-list.ts';
import { within } from './within.ts';

/**
 * How long the relay waits for Studio when answering `initialize` or a list request such as `tools/list`. Agent apps
 * give a server about ten seconds for all of these requests together.
 */
const START_TIMEOUT_MS = 2500;
/** The MCP versions that Studio speaks, newest first. */
const PROTOCOLS = ['2025-06-18', '2025-03-26', '2024-11-05'] as const;

/** Maps each MCP list method except `tools/list` to [its capability, the result's key that holds the items]. */
const OTHER_LISTS = new Map<string, readonly [ListName, string]>([
  ['resources/list', ['resources', 'resources']],
  ['resources/templates/list', ['resources', 'resourceTemplates']],
  ['prompts/list', ['prompts', 'prompts']],
]);

export interface RequestContext extends ToolContext {
  readonly session: Session;
  readonly version: string;
}

export async function answerRequest(
  context: RequestContext,
  method: string,
  params: JsonObject,
  signal: AbortSignal,
): Promise<Answer> {
  const { app, session, catalogue } = context;
  if (method === 'tools/call') return callTool(context, params, signal);
  if (method === 'initialize') return { result: await initializeResult(context, params) };
  if (method === 'tools/list') return { result: { tools: listedTools(await currentToolList(context), app.limits) } };
  const [list, key] = OTHER_LISTS.get(method) ?? [];
  if (list && key) {
    const outcome = (await opensInTime(session)) && (await within(session.ask(method, params), START_TIMEOUT_MS));
    if (outcome && !isFailure(outcome)) return outcome;
    catalogue.noteMissed(list);
    return { result: { [key]: [] } };
  }

  const outcome = await session.ask(method, params);
  if (!isFailure(outcome)) return outcome;
  const isServedByStudio = method === 'resources/read' || method === 'prompts/get';
  return isServedByStudio ? protocolError('unavailable', failureText(outcome)) : methodNotFound(method);
}

export function methodNotFound(method: string): Answer {
  return protocolError('method-not-found', `Method not found: ${method}`);
}

async function initializeResult(
  { app, session, catalogue, version }: RequestContext,
  params: JsonObject,
): Promise<JsonObject> {
  const outcome = await within(session.open(), START_TIMEOUT_MS);
  const fromStudio = outcome && 'result' in outcome ? outcome.result : undefined;
  catalogue.setInstructions(fromStudio?.instructions);
  const { maxTools, plainNames } = app.limits;
  const instructions = [
    ...(fromStudio ? [fromStudio.instructions] : instructionsWithoutStudio(catalogue.lastSeen())),
    maxTools && texts.cappedTools,
    plainNames && texts.plainNames,
  ]
    .filter((text) => typeof text === 'string')
    .join(' ');
  const greeting = fromStudio ?? {
    protocolVersion: PROTOCOLS.find((each) => each === params.protocolVersion) ?? PROTOCOLS[0],
    serverInfo: { name: 'narraleaf-relay', title: 'NarraLeaf Studio', version },
  };
  // Declare `listChanged` for tools, resources and prompts, since they may change when Studio starts or restarts.
  const capabilities = { ...objectAt(greeting, ['capabilities']) };
  for (const list of LISTS) capabilities[list] = { ...objectAt(capabilities, [list]), listChanged: true };
  // Enable notifications on the next event loop turn, so that the agent app gets this `initialize` response first.
  setImmediate(catalogue.noteInitialized);
  return { ...greeting, capabilities, ...(instructions && { instructions }) };
}

function instructionsWithoutStudio(lastSeen: ToolList | undefined): (string | undefined)[] {
  return lastSeen ? [lastSeen.instructions, texts.absentAtStart] : [texts.neverSeen];
}

/** Fetches Studio's tool list. Falls back to the cached list, as many apps start before Studio and ask only once. */
async function currentToolList({ session, catalogue }: RequestContext): Promise<ToolList | undefined> {
  if (await opensInTime(session)) {
    const fetching = catalogue.fetchTools();
    const inTime = await within(fetching, START_TIMEOUT_MS);
    // If there is no cached tool list to fall back on, keep waiting until the request to Studio finishes or times out.
    if (!inTime && !catalogue.lastSeen()) await fetching;
  }
  const toolList = catalogue.lastSeen();
  catalogue.noteListed();
  return toolList;
}

async function opensInTime(session: Session): Promise<boolean> {
  if (!session.isOpen()) await within(session.open(), START_TIMEOUT_MS);
  return session.isOpen();
}
