import { inHome } from '../../../platform/paths.ts';
import { clientFiles } from '../../client-files.ts';
import { defineClient } from '../../define-client.ts';
import { typedHttp } from '../../dialects/common.ts';
import { lenientDialect } from '../../dialects/lenient.ts';
import { skillsIn } from '../../places.ts';

const { sources, destinations } = clientFiles('workbuddy', { userDir: '.workbuddy' });

export const workbuddy = defineClient({
  id: 'workbuddy',
  name: 'WorkBuddy',
  knownFrom: { read: 'guides' },
  unconfirmed: ['files', 'switch'],
  words: { projectFolders: ['.workbuddy'] },
  traces: (host) => [inHome(host, '.workbuddy')],
  logName: /^workbuddy/i,
  // The guides agree on how to start a program, but not on the `type` of an HTTP entry.
  dialect: { ...lenientDialect(), prefersBridge: true, http: typedHttp },
  sources,
  destinations,
  lastStep: {
    en: 'In WorkBuddy, open the Connectors page and trust "narraleaf".',
    ja: 'WorkBuddy のコネクター（Connectors）画面を開き、「narraleaf」を信頼してください。',
    zh: '请在 WorkBuddy 的“连接器”页面中信任“narraleaf”。',
  },
  toolUse: { skillFolders: ({ host }, folder) => skillsIn(host, ['.workbuddy'], folder) },
});
