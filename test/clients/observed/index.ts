import { ENTRY_ROWS } from './entries.ts';
import { PROXY_ROWS } from './proxies.ts';
import { SCOPE_ROWS } from './scopes.ts';

export const OBSERVED = [...ENTRY_ROWS, ...SCOPE_ROWS, ...PROXY_ROWS];
