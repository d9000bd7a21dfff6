import fs from 'node:fs';
import path from 'node:path';

// Each other file here is named after a client, and default-exports rows of `[title, connects, scenario]`, which record
// what the real client did. `npm run test:clients -- --observed --client ID` checks them against it again.

/** The `[title, connects, scenario]` cases recorded for a client, or none. */
export async function rowsOf(id) {
  return OBSERVED.includes(id) ? (await import(path.join(import.meta.dirname, `${id}.ts`))).default : [];
}

/** A client's `[title, verdict, scenario]` cases on whether it lets the model call Studio's `build` tool. */
export async function toolRulesOf(id) {
  return (OBSERVED.includes(id) && (await import(path.join(import.meta.dirname, `${id}.ts`))).toolRules) || [];
}

export const OBSERVED = fs
  .readdirSync(import.meta.dirname)
  .map((name) => name.replace(/\.ts$/, ''))
  .filter((id) => id !== 'rows');
