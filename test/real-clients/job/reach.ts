import { BUILT_IN } from '../../support/stand-in/tools.js';

export const STILL_CONNECTING = 'MCP servers are still connecting';

/**
 * Some clients hide MCP tools behind a built-in tool, such as a tool search. Each key is the name of such a built-in
 * tool, and its value scripts the calls that a model must make to reach one of Studio's tools through it.
 */
const DETOURS = {
  // Grok finds an MCP tool with search_tool, and calls it through use_tool.
  *use_tool(name, args) {
    // Repeat the tool search while Grok reports that the MCP server is still connecting.
    while ((yield ['search_tool', { query: name }]).includes(STILL_CONNECTING));
    return yield ['use_tool', { tool_name: `narraleaf__${name}`, tool_input: args }];
  },
  // Qwen Code finds an MCP tool with tool_search, and calls it through tool_call.
  *tool_call(name, args) {
    yield ['tool_search', { query: `select:mcp__narraleaf__${name}` }];
    return yield ['tool_call', { name: `mcp__narraleaf__${name}`, arguments: args }];
  },
  // CodeBuddy finds an MCP tool with ToolSearch, and calls it through DeferExecuteTool.
  *DeferExecuteTool(name, args) {
    yield ['ToolSearch', { tool_names: [`mcp__narraleaf__${name}`] }];
    return yield ['DeferExecuteTool', { toolName: `mcp__narraleaf__${name}`, params: args }];
  },
  // Claude Code loads an MCP tool with ToolSearch, after which the model calls the tool directly.
  *ToolSearch(name, args) {
    yield ['ToolSearch', { query: `select:mcp__narraleaf__${name}` }];
    return yield [`mcp__narraleaf__${name}`, args];
  },
  // The Pi coding agent calls MCP tools from JavaScript that the model passes to its `codemode` tool.
  *codemode(name, args) {
    return yield ['codemode', { code: `return await tools.mcp__narraleaf__${name}(${JSON.stringify(args)});` }];
  },
  // MCPorter has no model. `playByCommands` in stage.ts turns this call into a `mcporter call` command.
  *mcporter(name, args) {
    return yield ['mcporter', { name, args }];
  },
};

/**
 * Calls one of Studio's tools and returns the result. If the client does not list that tool, the call is forwarded by
 * the relay's studio_read or studio_write tool, or else by a built-in tool of the client, such as a tool search.
 */
export function* reach(view, name, args) {
  const listed = (wanted) =>
    view.tools.map(({ fullName }) => fullName).find((each) => new RegExp(`(?:^|narraleaf[_-]+)${wanted}$`).test(each));
  if (listed(name)) return yield [listed(name), args];

  const carrier = listed(BUILT_IN.find((tool) => tool.name === name)?.write ? 'studio_write' : 'studio_read');
  if (carrier) return yield [carrier, { name, arguments: args }];

  const detour = Object.keys(DETOURS).find((each) => view.tools.some(({ fullName }) => fullName === each));
  if (!detour) throw new Error(`The model is offered no way to ${name}.`);
  return yield* DETOURS[detour](name, args);
}
