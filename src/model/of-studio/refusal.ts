/** Who must act when Studio refuses a tool call: the user (`author`), the user only if it recurs, or nobody. */
export type Need = 'author' | 'if-repeated' | 'nobody';

export const REFUSAL_NEEDS = {
  writes_disabled: 'author',
  paused: 'author',
  frozen: 'author',
  live_session: 'author',
  stale_revision: 'nobody',
  check_failed: 'if-repeated',
  not_found: 'if-repeated',
  path_not_allowed: 'author',
  untrusted: 'author',
  no_workspace: 'author',
  invalid_args: 'nobody',
  unknown_tool: 'nobody',
  unavailable: 'author',
  internal: 'if-repeated',
} as const satisfies Record<string, Need>;

export type RefusalCode = keyof typeof REFUSAL_NEEDS;

export const REFUSAL_CODES = Object.keys(REFUSAL_NEEDS) as RefusalCode[];

export function isRefusalCode(code: string): code is RefusalCode {
  return Object.hasOwn(REFUSAL_NEEDS, code);
}

export function needOf(code: string): Need {
  return isRefusalCode(code) ? REFUSAL_NEEDS[code] : 'if-repeated';
}
