import type { Edit } from '../../../model/edit.ts';
import { isList, itemsAt, valueAt, type Json } from '../../../model/json.ts';
import { clientFiles, keptByRepairs } from '../../client-files.ts';
import { defineClient } from '../../define-client.ts';
import { lenientDialect } from '../../dialects/lenient.ts';
import { skillsIn } from '../../places.ts';
import type { Reader } from '../../reading/reader.ts';
import type { Server } from '../../resolving/server.ts';

const RULES = ['rules', 'mcpTools', 'rules'];

const files = clientFiles('junie', {
  userDir: '.junie',
  dirVariable: 'JUNIE_HOME',
  userFile: 'mcp/mcp.json',
  projectFile: '.junie/mcp/mcp.json',
});
const { userSource } = files;

/** JetBrains Junie. Its CLI and its IDE plug-in share their config files. */
export const junie = defineClient({
  id: 'junie',
  name: 'Junie',
  knownFrom: { read: 'documents' },
  files,
  unconfirmed: ['files', 'precedence', 'switch'],
  publicNames: {
    pathNames: ['junie', 'mcp', 'allowlist.json'],
    keys: [...RULES, 'prefix', 'action'],
  },
  program: 'junie',
  // Prefer Studio's stdio bridge to HTTP. Junie's CLI docs show HTTP, but its IDE docs have said only stdio works.
  dialect: { ...lenientDialect(), prefersBridge: true },
  unreadFiles: ({ host }) => [keptByRepairs(userSource(host, 'mcp.json'))],
  toolUse: {
    access: (reader, server) => (tool) => ({
      verdict: actionFor(reader, `${server.name}:${tool.name}`) === 'allow' ? 'allowed' : 'asks',
    }),
    preApproval,
    skillFolders: ({ host }, folder) => skillsIn(host, [files.userDir(host)], folder, ['.junie']),
  },
});

function rulesOf({ host, settings }: Reader): readonly Json[] {
  return itemsAt(settings(userSource(host, 'allowlist.json').target.file), RULES);
}

function actionFor(reader: Reader, call: string): Json | undefined {
  const covers = (prefix: Json | undefined): boolean => typeof prefix === 'string' && call.startsWith(prefix);
  const rule = reader.remembered(rulesOf).find((each) => covers(valueAt(each, ['prefix'])));
  return valueAt(rule, ['action']);
}

/** Allows Studio's tools in Junie's `allowlist.json`. We never create that file, as Junie may require other keys. */
function preApproval(reader: Reader, { name }: Server): Edit[] {
  const { target } = userSource(reader.host, 'allowlist.json');
  const prefix = `${name}:`;
  const document = reader.document(target.file, target.syntax);
  if (document.kind !== 'parsed' || actionFor(reader, prefix)) return [];
  const rules = valueAt(document.value, RULES) ?? [];
  return isList(rules) ? [{ kind: 'set', target, path: RULES, value: [...rules, { prefix, action: 'allow' }] }] : [];
}
