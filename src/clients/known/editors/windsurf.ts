import type { Host } from '../../../platform/host.ts';
import { appDataDir, inAppData, inHome, isWithin, pathsOf, xdgConfigDir } from '../../../platform/paths.ts';
import { clientFiles, keptByRepairs } from '../../client-files.ts';
import { defineClient } from '../../define-client.ts';
import { lenientDialect } from '../../dialects/lenient.ts';
import { isProjectFolder, skillsIn } from '../../places.ts';
import type { Reader } from '../../reading/reader.ts';
import { layeredSettings } from '../../settings/layers.ts';
import { accessByLists, asUnconfirmed, permissionLists, prefixedRules } from '../../settings/rule-lists.ts';
import type { Source } from '../../source.ts';
import { hiddenByEntry } from '../../tools/entry-filter.ts';

const CONFIG_NAME = 'mcp_config.json';
const LOCAL_NAME = 'mcp_config.local.json';
const FILTER = { exclude: 'disabledTools' };

const files = clientFiles('windsurf', {
  userDir,
  userFile: CONFIG_NAME,
  weakerUserDirs: (host) => [codeiumDir(host)],
  projectFile: `.devin/${CONFIG_NAME}`,
});
/** The settings files of Devin (Windsurf's new name). They hold permissions and, in older versions, MCP servers. */
const settingsFiles = ({ host }: Reader, folder?: string): Source[] => [
  files.source('user', pathsOf(host).join(devinDir(host), 'config.json'), { optional: true }),
  ...(isProjectFolder(host, folder)
    ? ['config.json', 'config.local.json'].map((name) => files.projectSource(host, folder, `.devin/${name}`))
    : []),
];
const settingsOf = layeredSettings(settingsFiles);
/**
 * Warns if an entry in a config of Devin (Windsurf's new name) has its address under a key other than `url`. Its docs
 * (docs.devin.ai/cli/extensibility/mcp/configuration) list only `url`, though its Cascade agent accepts `serverUrl`.
 */
const DEVIN_DIALECT = { possibleProblem: lenientDialect(['url']).possibleProblem };

/** Windsurf, now named Devin Desktop. Its docs give two config folders, `.codeium` and `devin`, so we check both. */
export const windsurf = defineClient({
  id: 'windsurf',
  name: 'Devin (Windsurf)',
  aliases: ['devin'],
  knownFrom: { read: 'documents' },
  files,
  unconfirmed: ['files', 'precedence', 'switch'],
  publicNames: {
    projectFolders: ['.devin', '.windsurf'],
    pathNames: ['.codeium', 'windsurf', 'devin', CONFIG_NAME, LOCAL_NAME, 'config.local.json'],
  },
  program: 'windsurf',
  installPaths: (host) => [codeiumDir(host), devinDir(host), inAppData(host, 'Windsurf')],
  logName: /^(?:windsurf|codeium|cascade|devin)/i,
  dialect: {
    ...lenientDialect(['url', 'serverUrl']),
    variables: { pattern: /\$\{(?:env:(?<name>[^}]+)|file:(?<file>[^}]+))\}/g, unset: 'empty' },
  },
  sources(reader, folder) {
    const { host } = reader;
    const local = isProjectFolder(host, folder) ? [files.projectSource(host, folder, `.devin/${LOCAL_NAME}`)] : [];
    const all = [...settingsFiles(reader, folder), ...files.sources(reader, folder), ...local].map((each) =>
      isWithin(host, codeiumDir(host), each.target.file) ? each : { ...each, dialect: DEVIN_DIALECT },
    );
    return ['user', 'project'].flatMap((scope) => all.filter(({ target }) => target.scope === scope));
  },
  // Windsurf ignores this file, but its plug-in for other editors reads it, so repairs leave the entry there alone.
  unreadFiles: ({ host }) => [keptByRepairs(files.source('user', inHome(host, '.codeium', CONFIG_NAME)))],
  toolUse: {
    cap: { tools: 100, shared: true },
    access(reader, server, folder) {
      const ruled = accessByLists(permissionLists(settingsOf(reader, folder)), prefixedRules(server.name));
      return ({ name }) => asUnconfirmed(hiddenByEntry(server, FILTER, name) ?? ruled(name) ?? { verdict: 'asks' });
    },
    skillFolders: ({ host }, folder) =>
      skillsIn(host, [...new Set([userDir(host), codeiumDir(host)])], folder, ['.windsurf', '.devin']),
  },
});

function codeiumDir(host: Host): string {
  return inHome(host, '.codeium', 'windsurf');
}

function devinDir(host: Host): string {
  return pathsOf(host).join(host.platform === 'win32' ? appDataDir(host) : xdgConfigDir(host), 'devin');
}

function userDir(host: Host): string {
  return host.files.info(devinDir(host)) ? devinDir(host) : codeiumDir(host);
}
