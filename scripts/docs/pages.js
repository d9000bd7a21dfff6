import { clientsPage } from './clients.js';
import { commandsPage } from './commands.js';
import { findingsPage } from './findings.js';
import { guidePage } from './guide.js';
import { jsonSchema } from './schema.js';

/**
 * Maps the path of each generated file in docs/ to its text, not yet formatted.
 * @param {string} root
 */
export function pages(root) {
  return {
    'docs/clients.md': clientsPage(`${root}/docs/clients.md`),
    'docs/commands.md': commandsPage(),
    'docs/findings.md': findingsPage(),
    'docs/guide.txt': guidePage(),
    'docs/schema.json': JSON.stringify(jsonSchema()),
  };
}
