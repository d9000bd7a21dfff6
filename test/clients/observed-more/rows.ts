import fs from 'node:fs';
import path from 'node:path';

// Every other file in this folder records when one real agent client connected, as `[title, connects, scenario]` rows.
// To check the rows against the client again, run `npm run test:clients -- --observed --client ID`.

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
