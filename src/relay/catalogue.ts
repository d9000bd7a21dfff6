import { itemsAt, jsonOf, textAt, valueAt, type Json, type JsonObject } from '../model/json.ts';
import { BUILT_IN_TOOLS } from '../model/of-studio/tools.ts';
import type { Host } from '../platform/host.ts';
import { readSavedTools, saveTools } from '../platform/saved-tools.ts';
import type { Outcome } from './answer.ts';
import type { Session } from './session.ts';

const MAX_PAGES = 100;
/**
 * How often the relay polls Studio's tool list. Polling is needed when no notification stream from Studio is open, and
 * after the agent app was sent an empty list because Studio did not answer.
 */
const REFRESH_MS = 3000;

export const LISTS = ['tools', 'resources', 'prompts'] as const;

export type ListName = (typeof LISTS)[number];
export type Tool = JsonObject & { readonly name: string };

export interface ToolList {
  readonly tools: readonly Tool[];
  readonly instructions?: string;
}

export interface Catalogue {
  readonly lastSeen: () => ToolList | undefined;
  readonly fetchTools: () => Promise<Tool[] | Outcome>;
  readonly setInstructions: (instructions: Json | undefined) => void;
  /** Whether Studio marks this tool as changing nothing. False for a tool that is not known. */
  readonly isReadOnly: (name: string) => boolean;
  readonly noteListed: () => void;
  /**
   * Records that the agent app was sent an empty list of resources or prompts because Studio was unreachable. The app
   * is notified once Studio answers again.
   */
  readonly noteMissed: (list: ListName) => void;
  readonly noteInitialized: () => void;
  readonly onStudioBack: () => void;
  readonly onNotification: (message: JsonObject) => void;
}

export function createCatalogue(host: Host, session: Session, notify: (message: object) => void): Catalogue {
  let toolList: ToolList | undefined;
  let toolsJson = 'null';
  let isLoaded = false;
  let instructions: string | undefined;
  let isInitialized = false;
  /**
   * Studio's tools as last sent to the agent app, as JSON. Undefined until the app requests the tool list, and again
   * once the app has been told that the list changed.
   */
  let listed: string | undefined;
  /**
   * The id of the notification stream from Studio that was open when the tool list was last fetched. While that stream
   * stays open, Studio announces tool changes on it, so the relay need not poll.
   */
  let streamAtLastFetch: number | undefined;
  let isRefreshing = false;
  const missed = new Set<ListName>();

  function remember(latest: ToolList | undefined): void {
    toolList = latest;
    toolsJson = JSON.stringify(latest?.tools ?? null);
    isLoaded = true;
  }

  function lastSeen(): ToolList | undefined {
    if (!isLoaded) remember(toolListIn(jsonOf(readSavedTools(host) ?? '')));
    return toolList;
  }

  async function fetchTools(): Promise<Tool[] | Outcome> {
    const streamId = session.streamId();
    const tools = await fetchPages(session);
    streamAtLastFetch = Array.isArray(tools) ? streamId : undefined;
    if (!Array.isArray(tools)) return tools;
    const latest = { tools, instructions: instructions ?? lastSeen()?.instructions };
    const before = { toolsJson, instructions: toolList?.instructions };
    remember(latest);
    const hasChanged = toolsJson !== before.toolsJson || latest.instructions !== before.instructions;
    // The tool list is saved to disk after the agent app has its answer, so that the app does not wait for the write.
    if (hasChanged) setImmediate(() => saveTools(host, JSON.stringify(latest)));
    return tools;
  }

  function announce(list: ListName): void {
    missed.delete(list);
    if (list === 'tools') listed = undefined;
    if (isInitialized) notify({ method: `notifications/${list}/list_changed` });
  }

  async function refresh(): Promise<void> {
    const isWatched = streamAtLastFetch !== undefined && streamAtLastFetch === session.streamId();
    if (isRefreshing || !session.isOpen() || (missed.size === 0 && (listed === undefined || isWatched))) return;
    isRefreshing = true;
    const tools = await fetchTools().finally(() => (isRefreshing = false));
    if (!Array.isArray(tools)) return;
    if (listed !== undefined && listed !== toolsJson) missed.add('tools');
    missed.forEach(announce);
  }
  setInterval(() => void refresh(), REFRESH_MS).unref();

  return {
    lastSeen,
    fetchTools,
    setInstructions: (text) => (instructions = typeof text === 'string' ? text : undefined),
    isReadOnly(name) {
      const tool = lastSeen()?.tools.find((each) => each.name === name);
      return tool ? isReadOnly(tool) : BUILT_IN_TOOLS.some((each) => each.name === name && each.readOnly);
    },
    noteListed: () => (listed = toolsJson),
    noteMissed: (list) => void missed.add(list),
    noteInitialized: () => (isInitialized = true),
    onStudioBack: () => LISTS.forEach(announce),
    onNotification(message) {
      if (message.method === 'notifications/tools/list_changed') announce('tools');
      else if (isInitialized) notify(message);
    },
  };
}

export function isReadOnly(tool: Tool): boolean {
  return valueAt(tool, ['annotations', 'readOnlyHint']) === true;
}

async function fetchPages(session: Session): Promise<Tool[] | Outcome> {
  const tools: Tool[] = [];
  let params: JsonObject | undefined = {};
  for (let page = 0; params && page < MAX_PAGES; page++) {
    const outcome = await session.ask('tools/list', params);
    if (!('result' in outcome)) return outcome;
    tools.push(...toolsIn(outcome.result));
    params = outcome.result.nextCursor ? { cursor: outcome.result.nextCursor } : undefined;
  }
  return tools;
}

function toolListIn(saved: Json | undefined): ToolList | undefined {
  const tools = toolsIn(saved);
  return tools.length > 0 ? { tools, instructions: textAt(saved, ['instructions']) } : undefined;
}

function toolsIn(holder: Json | undefined): Tool[] {
  return itemsAt(holder, ['tools']).filter((tool): tool is Tool => textAt(tool, ['name']) !== undefined);
}
