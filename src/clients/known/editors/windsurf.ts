import type { Host } from '../../../platform/host.ts';
import { appDataDir, inHome, pathsOf, xdgConfigDir } from '../../../platform/paths.ts';
import { clientFiles, kept } from '../../client-files.ts';
import { defineClient } from '../../define-client.ts';
import { lenientDialect } from '../../dialects/lenient.ts';
import { skillsIn } from '../../places.ts';
import { asUnconfirmed } from '../../settings/rule-lists.ts';
import { hiddenByEntry } from '../../tools/entry-filter.ts';

const CONFIG_NAME = 'mcp_config.json';
const FILTER = { exclude: 'disabledTools' };

const { source, sources, destinations } = clientFiles('windsurf', {
  userDir,
  userFile: CONFIG_NAME,
  weakerUserDirs: (host) => [codeiumDir(host)],
  projectFile: `.devin/${CONFIG_NAME}`,
});

/** Windsurf is now Devin Desktop. Its documents disagree on which version reads which folder, so both are judged. */
export const windsurf = defineClient({
  id: 'windsurf',
  name: 'Windsurf',
  knownFrom: { read: 'documents' },
  unconfirmed: ['files', 'precedence', 'switch'],
  words: { projectFolders: ['.devin', '.windsurf'], pathNames: ['.codeium', 'windsurf', 'devin', CONFIG_NAME] },
  program: 'windsurf',
  traces: (host) => [codeiumDir(host), devinDir(host), pathsOf(host).join(appDataDir(host), 'Windsurf')],
  logName: /^(?:windsurf|codeium|cascade|devin)/i,
  dialect: {
    ...lenientDialect(['serverUrl', 'url']),
    variables: { pattern: /\$\{(?:env:(?<name>[^}]+)|file:(?<file>[^}]+))\}/g, unset: 'empty' },
  },
  sources,
  destinations,
  // This file belongs to Windsurf's plug-in for other editors.
  unreadFiles: ({ host }) => [kept(source('user', inHome(host, '.codeium', CONFIG_NAME)))],
  toolUse: {
    cap: { tools: 100, shared: true },
    access: (_, server) => (tool) => asUnconfirmed(hiddenByEntry(server, FILTER, tool.name) ?? { verdict: 'asks' }),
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
