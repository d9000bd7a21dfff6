import type { Connection } from '../../model/connection.ts';
import type { JsonObject } from '../../model/json.ts';
import type { Catalog, Language } from '../../model/language.ts';
import type { Client } from '../client.ts';

/** An agent app that keeps its servers in no file that we know. The author adds the entry inside the app. */
export interface AppWithoutFile {
  readonly id: string;
  readonly name: string;
  /** How the doctor follows the app. Absent for the record that stands for any unknown app. */
  readonly followed?: {
    /** The app's folder among the desktop applications' settings. */
    readonly dataFolder: string;
    /** Matches the app's name in Studio's log. */
    readonly logName: RegExp;
    /** The app's name in Studio's log is a guess, so an unknown name there may be this app's. */
    readonly isLogNameUnconfirmed?: boolean;
    readonly log?: Client['log'];
    readonly noCallCauses?: Client['noCallCauses'];
    /** What the author does inside the app to make it connect again. */
    readonly reconnect: Catalog<string>;
  };
  /** Builds the app's HTTP entry, without headers. */
  readonly http: (url: string) => JsonObject;
  /** Builds a deep link that makes the app offer to add `entry`. */
  readonly link?: (entry: JsonObject) => string;
  /** What the author does with the link or the text, one step a line. */
  readonly steps: Catalog<string>;
  /** A further step that only the connections in `over` need. */
  readonly extraStep: { readonly over: readonly Connection[]; readonly text: Catalog<string> };
}

/** The author's steps for this connection. The extra step goes before the last one, which starts using the app. */
export function stepsOf({ steps, extraStep }: AppWithoutFile, connection: Connection, language: Language): string[] {
  const lines = steps[language].split('\n');
  return extraStep.over.includes(connection) ? lines.toSpliced(-1, 0, extraStep.text[language]) : lines;
}

/** Base64 that is safe in a URL's query, where a bare `+` would be read as a space. */
export function base64InQuery(text: string): string {
  return encodeURIComponent(Buffer.from(text).toString('base64'));
}
