import { commandsPage } from './commands.js';
import { findingsPage } from './findings.js';
import { jsonSchema } from './schema.js';

/** Each generated file's text, before formatting. */
export function pages() {
  return {
    'docs/commands.md': commandsPage(),
    'docs/findings.md': findingsPage(),
    'docs/schema.json': JSON.stringify(jsonSchema()),
  };
}
