import { ErrorCode } from '@modelcontextprotocol/sdk/types.js';
import { isObject, type JsonObject, jsonOf, valueAt } from '../model/json.ts';
import type { Delivery } from '../studio/endpoint/pool.ts';
import type { Absence } from './find-studio.ts';

/** A JSON-RPC response, less its id. */
export type Answer = { readonly result: JsonObject } | { readonly error: JsonObject };

/** Why a request that was sent has no answer. Studio may have carried it out. */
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

export function toolText(text: string): Answer {
  return { result: { content: [{ type: 'text', text }], isError: false } };
}

export function toolError(text: string): Answer {
  return { result: { content: [{ type: 'text', text }], isError: true } };
}

/** An error's message may quote a file, so only its name is told. */
export function internalError(error: unknown): Answer {
  const name = error instanceof Error ? error.name : 'Error';
  return { error: { code: ErrorCode.InternalError, message: `Internal error in narraleaf relay (${name}).` } };
}
