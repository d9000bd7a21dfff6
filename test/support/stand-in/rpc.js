import { CHAPTERS, INSTRUCTIONS, uriOf } from './guide-text.js';
import { describeTool } from './tools.js';

const PROTOCOLS = ['2025-06-18', '2025-03-26', '2024-11-05'];

/** Answers the MCP requests that `--mcp-stdio` can serve even while Studio is closed. Undefined for other methods. */
export function answerListing({ method, params }, { version, tools }) {
  switch (method) {
    case 'initialize':
      return {
        protocolVersion: PROTOCOLS.includes(params?.protocolVersion) ? params.protocolVersion : PROTOCOLS[0],
        capabilities: { tools: { listChanged: true }, resources: {}, prompts: {} },
        serverInfo: { name: 'narraleaf-studio', title: 'NarraLeaf Studio', version },
        instructions: INSTRUCTIONS,
      };
    case 'ping':
      return {};
    case 'tools/list':
      return { tools: tools.map(describeTool) };
    case 'resources/list':
      return { resources: CHAPTERS.map((name) => ({ uri: uriOf(name), name, mimeType: 'text/markdown' })) };
    case 'resources/templates/list':
      return { resourceTemplates: [] };
    case 'prompts/list':
      return { prompts: [{ name: 'make_game' }] };
    default:
      return undefined;
  }
}

export function isRequest(message) {
  return typeof message?.method === 'string' && message.id !== undefined;
}

export function success(id, result) {
  return { jsonrpc: '2.0', id, result };
}

export function failure(id, code, message) {
  return { jsonrpc: '2.0', id, error: { code, message } };
}

export function parseJson(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
