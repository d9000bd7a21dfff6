import type { Edit } from '../../../model/edit.ts';
import { isList, valueAt, type Json } from '../../../model/json.ts';
import { JSONC } from '../../../model/syntax.ts';
import type { Host } from '../../../platform/host.ts';
import { inHome, pathsOf } from '../../../platform/paths.ts';
import type { Client } from '../../client.ts';
import { lenientDialect } from '../../dialects/lenient.ts';
import { pathFromVariable } from '../../places.ts';
import type { Reader } from '../../reading/reader.ts';
import type { Server } from '../../resolving/server.ts';
import type { Source } from '../../source.ts';
import { skillsIn, userAndProjectFiles } from '../../usual-files.ts';

const RULES = ['rules', 'mcpTools', 'rules'];

/** The command and the plug-in for JetBrains' IDEs share their files. */
export const junie: Client = {
  id: 'junie',
  name: 'Junie',
  knownFrom: { read: 'documents' },
  unconfirmed: ['files', 'precedence', 'switch'],
  words: {
    projectFolders: ['.junie'],
    pathNames: ['junie', 'mcp', 'mcp.json', 'allowlist.json', 'skills'],
    keys: ['mcpServers', 'disabled', ...RULES, 'prefix', 'action'],
    variables: ['JUNIE_HOME'],
  },
  program: 'junie',
  traces: (host) => [junieHome(host)],
  logName: /^junie/i,
  merge: 'whole',
  // The command's documents show HTTP, but the plug-in's have said that it can only start a program.
  dialect: { ...lenientDialect(), prefersBridge: true },
  ...userAndProjectFiles('junie', (host) => [pathsOf(host).join(junieHome(host), 'mcp', 'mcp.json')], [
    '.junie',
    'mcp',
    'mcp.json',
  ]),
  unreadFiles: ({ host }) => [{ target: targetOf(host, 'mcp.json'), keep: true }],
  toolUse: {
    access: (reader, server) => (tool) => ({
      verdict: actionFor(reader, `${server.name}:${tool.name}`) === 'allow' ? 'allowed' : 'asks',
    }),
    preApproval,
    skillFolders: ({ host }, folder) => skillsIn(host, [junieHome(host)], folder, ['.junie']),
  },
};

function junieHome(host: Host): string {
  return pathFromVariable(host, 'JUNIE_HOME') ?? inHome(host, '.junie');
}

function targetOf(host: Host, name: string): Source['target'] {
  return { file: pathsOf(host).join(junieHome(host), name), syntax: JSONC, owner: 'junie', scope: 'user' };
}

function rulesOf({ host, settings }: Reader): readonly Json[] {
  const rules = valueAt(settings(targetOf(host, 'allowlist.json').file), RULES);
  return isList(rules) ? rules : [];
}

function actionFor(reader: Reader, call: string): Json | undefined {
  const covers = (prefix: Json | undefined): boolean => typeof prefix === 'string' && call.startsWith(prefix);
  const rule = reader.remembered(rulesOf).find((each) => covers(valueAt(each, ['prefix'])));
  return valueAt(rule, ['action']);
}

/** Only in a file that Junie has made, since it may need the rest of that file's keys. */
function preApproval(reader: Reader, { name }: Server): Edit[] {
  const target = targetOf(reader.host, 'allowlist.json');
  const prefix = `${name}:`;
  const canAdd = reader.document(target.file, target.syntax).kind === 'parsed' && !actionFor(reader, prefix);
  return canAdd ? [{ kind: 'set', target, path: RULES, value: [...rulesOf(reader), { prefix, action: 'allow' }] }] : [];
}
