import type { Host } from '../../../platform/host.ts';
import { inHome } from '../../../platform/paths.ts';
import { clientFiles } from '../../client-files.ts';
import { lenientDialect } from '../../dialects/lenient.ts';
import { defineEditions } from '../../editions.ts';
import { skillsIn } from '../../places.ts';

/**
 * The editions of the QoderWork app. Its docs (docs.qoder.com/qoderwork/mcp) give a server entry's `type` but not the
 * config file's path, so we use the paths that MCP server installers write to.
 */
export const qoderworkEditions = defineEditions(
  [
    { id: 'qoderwork', name: 'QoderWork', userDir: (host: Host) => inHome(host, '.qoderwork') },
    { id: 'qoderwork-cn', name: 'QoderWork CN', userDir: (host: Host) => inHome(host, '.qoderworkcn') },
  ],
  (id, editionOn) => {
    const files = clientFiles(id, { userDir: (host) => editionOn(host).userDir(host) });
    return {
      knownFrom: { read: 'guides' },
      files,
      unconfirmed: ['files', 'switch'],
      publicNames: { pathNames: ['.qoderwork', '.qoderworkcn'] },
      logName: /^qoder.?work/i,
      dialect: { ...lenientDialect(), prefersBridge: true, http: (url) => ({ type: 'streamable-http', url }) },
      toolUse: { skillFolders: ({ host }) => skillsIn(host, [files.userDir(host)]) },
    };
  },
);
