import * as v from 'valibot';
import { STRICT_JSON } from '../../../model/syntax.ts';
import { inHome, isSamePath, pathsOf } from '../../../platform/paths.ts';
import { clientFiles } from '../../client-files.ts';
import { defineClient } from '../../define-client.ts';
import { COMMON_KEYS, typedHttp } from '../../dialects/common.ts';
import { invalid } from '../../entry.ts';
import { projectRoot, skillsIn } from '../../places.ts';
import { TABLE, transportOf } from '../../reading/dialect.ts';
import type { Reader } from '../../reading/reader.ts';
import type { Source } from '../../source.ts';

const FOLDER = '.mastracode';
const WEEK_MS = 7 * 24 * 60 * 60_000;

const { source, userSource, projectSource } = clientFiles('mastra', {
  syntax: { ...STRICT_JSON, invalidUtf8: true },
  userDir: FOLDER,
  userOptions: { optional: true },
  projectFile: `${FOLDER}/mcp.json`,
});

export const mastra = defineClient({
  id: 'mastra',
  name: 'Mastra Code',
  knownFrom: { ran: '0.32.1' },
  publicNames: { projectFolders: [FOLDER], pathNames: ['mastracode'] },
  program: 'mastracode',
  installPaths: (host) => [inHome(host, FOLDER)],
  // Mastra gives the MCP server's name, `narraleaf`, as its own client name when it connects.
  logName: /^narraleaf$/,
  merge: 'first-valid',
  dialect: {
    transport(raw) {
      const hasCommand = typeof raw.command === 'string';
      if (hasCommand && typeof raw.url === 'string') return invalid('mixed', 'command');
      if (hasCommand) return { kind: 'stdio' };
      return transportOf(COMMON_KEYS, raw, typeof raw.url === 'string' && raw.url.endsWith('/sse') ? 'sse' : 'http');
    },
    fields: { url: v.string() },
    httpFields: { oauth: TABLE },
    variables: {
      pattern: /\$\{(?<name>[A-Za-z_]\w*)(?::-(?<fallback>[^}]*))?\}|\$(?<bare>[A-Za-z_]\w*)/g,
      unset: 'empty',
      fallsBackWhenEmpty: true,
    },
    // Mastra ignores an entry's `type`. We write it because Claude Code reads the same `.mcp.json` and requires it.
    http: typedHttp,
  },
  sources,
  destinations: ({ host }) => ({ user: userSource(host), project: projectSource(host, projectRoot(host, host.cwd)) }),
  unreadFiles: ({ host }) => [source('user', inHome(host, FOLDER, 'settings.json'))],
  toolUse: {
    passedJob: ['relay'],
    // Mastra's tool-call timeout is a week, but over HTTP Node's `fetch` gives up after five silent minutes.
    callLimit: { defaults: { http: 300_000, stdio: WEEK_MS }, knownBy: 'measured' },
    skillFolders: ({ host }, folder) =>
      skillsIn(host, ['.agents', FOLDER, '.claude'], folder && projectRoot(host, folder)),
  },
});

/** Mastra's MCP config files, lowest priority first. Mastra silently skips a file that it cannot read. */
function sources({ host }: Reader, folder?: string): Source[] {
  if (folder === undefined) return [userSource(host)];
  const paths = pathsOf(host);
  const root = projectRoot(host, folder);
  const borrowed = { borrowed: true, optional: true };
  const claude = source('project', paths.join(root, '.claude', 'settings.local.json'), { ...borrowed, imported: true });
  const shared = source('project', paths.join(root, '.mcp.json'), { ...borrowed, folder: root });
  // If the project is the home folder, its config file is the user's config file. List it once, with top priority.
  if (isSamePath(host, root, host.home)) return [claude, shared, userSource(host)];
  return [claude, userSource(host), shared, projectSource(host, root)];
}
