import { fileURLToPath } from 'node:url';

/** The repository's root folder. */
export const root = fileURLToPath(new URL('..', import.meta.url));

/** The built CLI, for `node` to run. */
export const CLI = fileURLToPath(new URL('../bin/run.js', import.meta.url));
