import type { Connection } from '../../model/connection.ts';
import type { JsonObject } from '../../model/json.ts';
import type { Catalog, Language } from '../../model/language.ts';
import type { Client } from '../client.ts';

/** An agent app whose MCP config file we do not know, so the user adds Studio's server inside the app. */
export interface AppWithoutFile {
  readonly id: string;
  readonly name: string;
  /** How `doctor` detects the app and sees whether it connects. Absent for `other`, the id for any unlisted app. */
  readonly detection?: {
    readonly dataFolder: string;
    readonly logName: RegExp;
    /** True if the name that this app uses in Studio's log is a guess. Any unknown name there may then be this app. */
    readonly isLogNameUnconfirmed?: boolean;
    readonly log?: Client['log'];
    readonly noCallCauses?: Client['noCallCauses'];
    readonly reconnect: Catalog<string>;
  };
  readonly http: (url: string) => JsonObject;
  readonly link?: (entry: JsonObject) => string;
  /** Setup instructions, one step a line. */
  readonly steps: Catalog<string>;
  /** An extra setup instruction, shown only if the agent app connects to Studio by a transport that `over` lists. */
  readonly extraStep: { readonly over: readonly Connection[]; readonly text: Catalog<string> };
}

/** Lists the steps for adding Studio to an agent app. If `extraStep` applies, it goes before the final step. */
export function stepsOf({ steps, extraStep }: AppWithoutFile, connection: Connection, language: Language): string[] {
  const lines = steps[language].split('\n');
  return extraStep.over.includes(connection) ? lines.toSpliced(-1, 0, extraStep.text[language]) : lines;
}

/** Encodes text as Base64 for a URL's query, where a bare `+` would be read as a space. */
export function base64InQuery(text: string): string {
  return encodeURIComponent(Buffer.from(text).toString('base64'));
}
