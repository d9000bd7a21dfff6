import { clientsPage } from './clients.js';
import { commandsPage } from './commands.js';
import { findingsPage } from './findings.js';
import { guidePage } from './guide.js';
import { jsonSchema } from './schema.js';

/**
 * Each generated file's text, before formatting.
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
