import { ENTRY_ROWS } from './entries.ts';
import { PROXY_ROWS } from './proxies.ts';
import { SCOPE_ROWS } from './scopes.ts';
import { VARIABLE_ROWS } from './variables.ts';

export const OBSERVED = [...ENTRY_ROWS, ...SCOPE_ROWS, ...VARIABLE_ROWS, ...PROXY_ROWS];
