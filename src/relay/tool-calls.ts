import { filterKeys, isObject, jsonOf, objectAt, textAt, valueAt, type JsonObject } from '../model/json.ts';
import type { StudioTool } from '../model/of-studio/tools.ts';
import { DOCTOR_TOOL, MORE_TOOL, READ_TOOL, SEARCH_TOOL, WAIT_TOOL, WRITE_TOOL } from '../model/relay-tools.ts';
import { isFailure, protocolError, toolError, toolText, type Answer, type Outcome } from './answer.ts';
import type { App } from './app.ts';
import type { CallRequest, Calls } from './calls.ts';
import { isReadOnly, type Catalogue, type Tool } from './catalogue.ts';
import type { LongResults } from './long-results.ts';
import { ALL_OWN_TOOLS } from './own-tools.ts';
import { failureText, texts } from './texts.ts';
import { appToolName, studioName, withAppName } from './tool-list.ts';
import { describeTool, searchTools } from './tool-search.ts';
import type { ToolReply, Waiting } from './waiting.ts';

/** Play-test tools that the relay treats as writes. Studio marks them read-only, but each call advances the game. */
const PLAYTEST_ACTION = /^playtest_(?:start|advance|click|key|stop)$/;

export interface ToolContext {
  readonly app: App;
  readonly catalogue: Catalogue;
  readonly calls: Calls;
  readonly waiting: Waiting;
  readonly longResults: LongResults;
  readonly diagnose: () => Promise<string>;
}

interface ToolRequest {
  readonly name: string;
  readonly args: JsonObject;
  readonly meta?: JsonObject;
  readonly signal: AbortSignal;
}

export async function callTool(context: ToolContext, params: JsonObject, signal: AbortSignal): Promise<Answer> {
  const { waiting, longResults } = context;
  const args = params.arguments ?? {};
  if (!isObject(args)) return protocolError('invalid-request', 'The arguments of a tool call must be an object.');
  const name = textAt(params, ['name']) ?? '';
  if (name === MORE_TOOL.name) return longResults.more(args, signal);

  const meta = isObject(params._meta) ? params._meta : undefined;
  const { answer, call, remarks = [] } = await dispatch(context, { name, args, meta, signal });
  // The agent app discards the answer to a cancelled request, so do not attach notes for the model to it. They stay
  // queued for the next tool result.
  if (signal.aborted || !('result' in answer)) return answer;
  const early = call?.overtook === undefined ? [] : [texts.readEarly(call.overtook)];
  return longResults.fit(answer, [...remarks, ...early, ...waiting.takeNotes()], call);
}

/** Routes a tool call to its handler. Do not add an `await` here: write calls could be queued out of order. */
function dispatch(context: ToolContext, asked: ToolRequest): ToolReply | Promise<ToolReply> {
  const { waiting, calls, diagnose } = context;
  const { name, args, signal } = asked;
  switch (name) {
    case WAIT_TOOL.name:
      return waiting.resume(args.id, signal);
    case DOCTOR_TOOL.name:
      return waiting.start(calls.answerLocally(name, diagnose().then(toolText)), signal);
    case SEARCH_TOOL.name:
      return waiting.start(calls.answerLocally(name, search(context, args)), signal);
    case READ_TOOL.name:
      return callNamedTool(context, asked, READ_TOOL);
    case WRITE_TOOL.name:
      return callNamedTool(context, asked, WRITE_TOOL);
    default:
      return forward(context, asked);
  }
}

/**
 * Handles `studio_read` and `studio_write`, which call the Studio tool named in their arguments. The agent app does not
 * see that inner call, so the relay applies the app's permission rules to it.
 */
function callNamedTool(context: ToolContext, asked: ToolRequest, carrier: StudioTool): ToolReply | Promise<ToolReply> {
  const { app, catalogue } = context;
  const given = asked.args.arguments ?? {};
  // Some models pass the nested `arguments` as a JSON string and not as an object.
  const args = typeof given === 'string' ? jsonOf(given) : given;
  const name = studioName(textAt(asked.args, ['name']) ?? '', app.limits);
  if (!name || !isObject(args)) return { answer: toolError(texts.needsName) };

  const isDoctor = name === DOCTOR_TOOL.name;
  if (!isDoctor && ALL_OWN_TOOLS.some((own) => own.name === name)) return { answer: toolError(texts.ownName(name)) };
  const tool = { name: appToolName(name, app.limits), readOnly: isDoctor || catalogue.isReadOnly(name) };
  const objection = app.readRules().reasonToRefuse(tool, carrier);
  if (objection) return { answer: toolError(texts.objections[objection](tool.name)) };
  if (isDoctor) return dispatch(context, { ...asked, name });
  if (!carrier.readOnly) return forward(context, { ...asked, name, args });
  return forward(context, { ...asked, name, args }, () => refusalUnlessReadOnly(context, name));
}

function forward(
  context: ToolContext,
  asked: ToolRequest,
  check?: () => Promise<Answer | undefined>,
): ToolReply | Promise<ToolReply> {
  const { app, catalogue, calls, waiting, longResults } = context;
  const tool = studioName(asked.name, app.limits);
  const isWrite = !catalogue.isReadOnly(tool) || PLAYTEST_ACTION.test(tool);
  const request: CallRequest = { tool, args: withoutAddedArguments(context, tool, asked.args), isWrite };

  const repeated = calls.repeatedBy(request);
  const retrying = repeated && waiting.retry(repeated, asked.signal);
  if (retrying) return retrying;
  const refusal = longResults.reasonToRefuse(request);
  return refusal ? { answer: refusal } : waiting.start(calls.send(request, asked.meta, check), asked.signal);
}

function withoutAddedArguments({ app, catalogue }: ToolContext, name: string, args: JsonObject): JsonObject {
  const added = app.limits.addedArguments.filter((key) => Object.hasOwn(args, key));
  if (added.length === 0) return args;
  const tool = catalogue.lastSeen()?.tools.find((each) => each.name === name);
  const declared = objectAt(tool, ['inputSchema', 'properties']);
  return filterKeys(args, (key) => !added.includes(key) || valueAt(declared, [key]) !== undefined);
}

/**
 * Returns an error unless Studio currently lists the named tool as read-only. Agent apps run `studio_read` without
 * asking the user, so the model must not be able to call a writing tool through it.
 */
async function refusalUnlessReadOnly({ catalogue }: ToolContext, name: string): Promise<Answer | undefined> {
  const tools = await catalogue.fetchTools();
  if (!Array.isArray(tools)) return listFailureAnswer(tools);
  const tool = tools.find((each) => each.name === name);
  if (!tool) return toolError(texts.noSuchTool(name));
  return isReadOnly(tool) ? undefined : toolError(texts.notReadOnly(name));
}

async function search({ app, catalogue }: ToolContext, args: JsonObject): Promise<Answer> {
  const fetched = await catalogue.fetchTools();
  if (!Array.isArray(fetched)) return listFailureAnswer(fetched);
  const { offers } = app.readRules();
  const isOffered = (tool: Tool): boolean => offers({ name: tool.name, readOnly: isReadOnly(tool) });
  const tools = fetched.map((tool) => withAppName(tool, app.limits)).filter(isOffered);
  const name = appToolName(textAt(args, ['name']) ?? '', app.limits);
  if (!name) return searchTools(tools, textAt(args, ['query']) ?? '');
  const named = tools.find((tool) => tool.name === name);
  return named ? describeTool(named) : toolError(texts.noSuchTool(name));
}

function listFailureAnswer(outcome: Outcome): Answer {
  if (!isFailure(outcome)) return outcome;
  return toolError(failureText('absence' in outcome ? outcome : { absence: 'silent' }));
}
