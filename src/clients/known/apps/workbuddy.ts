import { inHome } from '../../../platform/paths.ts';
import { clientFiles } from '../../client-files.ts';
import { typedHttp } from '../../dialects/common.ts';
import { lenientDialect } from '../../dialects/lenient.ts';
import { defineEditions, type Edition } from '../../editions.ts';
import { skillsIn } from '../../places.ts';

const EDITIONS = [
  edition('workbuddy', 'WorkBuddy', '.workbuddy'),
  edition('workbuddy-ai', 'WorkBuddy AI', '.workbuddy-ai'),
] as const;

export const workbuddyEditions = defineEditions(EDITIONS, (id, editionOn) => {
  const files = clientFiles(id, { userDir: (host) => editionOn(host).userDir(host) });
  return {
    knownFrom: { read: 'guides' },
    files,
    unconfirmed: ['files', 'switch'],
    publicNames: { projectFolders: EDITIONS.map(({ folder }) => folder) },
    logName: /^workbuddy/i,
    // We prefer a stdio server for WorkBuddy, because third-party guides disagree on the `type` of an HTTP server.
    dialect: { ...lenientDialect(), prefersBridge: true, http: typedHttp },
    lastStep: {
      en: 'In WorkBuddy, open the Connectors page and trust "narraleaf".',
      ja: 'WorkBuddy のコネクター（Connectors）画面を開き、「narraleaf」を信頼してください。',
      zh: '请在 WorkBuddy 的“连接器”页面中信任“narraleaf”。',
    },
    toolUse: { skillFolders: ({ host }, folder) => skillsIn(host, [editionOn(host).folder], folder) },
  };
});

function edition(id: string, name: string, folder: string): Edition & { readonly folder: string } {
  return { id, name, folder, userDir: (host) => inHome(host, folder) };
}
