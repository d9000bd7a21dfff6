import { isList, isObject, jsonOf, objectAt, type Json, type JsonObject } from '../model/json.ts';
import { protocolError, type Answer } from './answer.ts';
import type { Line } from './lines.ts';

const ID_SEARCH_CHARACTERS = 512;
const SHORT_MEMBER = String.raw`"(?:jsonrpc|method)"\s*:\s*"[^"]*"`;
const ID_MEMBER = String.raw`"id"\s*:\s*(-?\d+|"[^"\\]*")`;
const ID_AT_START = new RegExp(String.raw`^\s*\{\s*(?:${SHORT_MEMBER}\s*,\s*)*${ID_MEMBER}\s*[,}]`);
const ID_AT_END = new RegExp(String.raw`,\s*${ID_MEMBER}\s*(?:,\s*${SHORT_MEMBER}\s*)*\}\s*$`);

export type RequestId = string | number;

export interface Receiver {
  /** Answers a request. Resolves to undefined if the request was cancelled, in which case no response is sent. */
  readonly request: (id: RequestId, method: string, params: JsonObject) => Promise<Answer | undefined>;
  readonly notification: (method: string, params: JsonObject) => void;
}

export async function responseToLine({ text, isOversized }: Line, receiver: Receiver): Promise<Json | undefined> {
  if (isOversized) {
    const refusal = 'The message is over 4 MiB, the most that Studio takes. It was not sent.';
    return response(idIn(text), protocolError('invalid-request', refusal));
  }
  const value = jsonOf(text);
  if (value === undefined) return text.trim() ? response(idIn(text), protocolError('parse', 'Parse error')) : undefined;
  if (!isList(value) || !value.some(isObject)) return responseTo(value, receiver);
  const responses = await Promise.all(value.map((message) => responseTo(message, receiver)));
  const given = responses.filter((each) => each !== undefined);
  return given.length > 0 ? given : undefined;
}

async function responseTo(message: Json, receiver: Receiver): Promise<JsonObject | undefined> {
  const { jsonrpc, id, method, params = {}, result, error } = objectAt(message, []);
  // The relay never sends requests to the agent app, so any JSON-RPC response that the app sends is ignored.
  if (method === undefined && (result !== undefined || error !== undefined)) return undefined;
  const isValid = jsonrpc === '2.0' && typeof method === 'string' && isObject(params);
  if (isValid && id === undefined) {
    receiver.notification(method, params);
    return undefined;
  }
  if (!isValid || !isId(id)) return response(id, protocolError('invalid-request', 'Invalid Request'));
  const answer = await receiver.request(id, method, params);
  return answer && response(id, answer);
}

function response(id: Json | undefined, answer: Answer): JsonObject {
  return { jsonrpc: '2.0', ...(isId(id) && { id }), ...answer };
}

function isId(id: Json | undefined): id is RequestId {
  return typeof id === 'string' || typeof id === 'number';
}

/**
 * Finds the JSON-RPC id at the start or end of a request that cannot be parsed. Without the id, the agent app could not
 * match our error to its request, and would keep waiting.
 */
function idIn(text: string): Json | undefined {
  const found =
    ID_AT_START.exec(text.slice(0, ID_SEARCH_CHARACTERS)) ?? ID_AT_END.exec(text.slice(-ID_SEARCH_CHARACTERS));
  return jsonOf(found?.[1] ?? '');
}
