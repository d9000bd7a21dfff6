import { isObject, type JsonObject, jsonOf, valueAt } from '../model/json.ts';
import type { Delivery } from '../studio/endpoint/pool.ts';
import type { Absence } from './find-studio.ts';

/** JSON-RPC error codes. `unavailable` is the code that Studio's stdio bridge also uses when it cannot reach Studio. */
const ERROR_CODES = {
  parse: -32_700,
  'invalid-request': -32_600,
  'method-not-found': -32_601,
  internal: -32_603,
  unavailable: -32_002,
} as const;

export type Answer = { readonly result: JsonObject } | { readonly error: JsonObject };

/** Why a request that was sent to Studio got no usable response. Studio may still have carried out the request. */
export type Loss = 'dropped' | 'timeout' | 'too-large' | 'garbled';

export type Failure = { readonly absence: Absence } | { readonly loss: Loss };

export type Outcome = Answer | Failure;

export function isFailure(outcome: object): outcome is Failure {
  return 'absence' in outcome || 'loss' in outcome;
}

export function outcomeOf(delivery: Delivery<Absence>): Outcome {
  if (delivery.kind === 'unsent') return { absence: delivery.cause };
  if (delivery.kind !== 'reply') return { loss: delivery.kind };
  const message = jsonOf(delivery.body);
  const result = valueAt(message, ['result']);
  const error = valueAt(message, ['error']);
  if (isObject(result)) return { result };
  return isObject(error) ? { error } : { loss: 'garbled' };
}

export function textItem(text: string): JsonObject {
  return { type: 'text', text };
}

export function toolText(text: string): Answer {
  return { result: { content: [textItem(text)], isError: false } };
}

export function toolError(text: string): Answer {
  return { result: { content: [textItem(text)], isError: true } };
}

export function protocolError(kind: keyof typeof ERROR_CODES, message: string): Answer {
  return { error: { code: ERROR_CODES[kind], message } };
}

/** Builds a JSON-RPC error with only the exception's name, because its message may quote a secret from a file. */
export function internalError(error: unknown): Answer {
  const name = error instanceof Error ? error.name : 'Error';
  return protocolError('internal', `Internal error in narraleaf relay (${name}).`);
}
