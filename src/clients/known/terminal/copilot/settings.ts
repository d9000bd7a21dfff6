import * as v from 'valibot';
import type { Scope } from '../../../../model/client-id.ts';
import { stringsAt } from '../../../../model/json.ts';
import { JSONC, type Syntax } from '../../../../model/syntax.ts';
import { repositoryOf } from '../../../../platform/git.ts';
import { variable } from '../../../../platform/host.ts';
import { isWithin, pathsOf } from '../../../../platform/paths.ts';
import { clientFiles } from '../../../client-files.ts';
import { projectRoot, systemDir } from '../../../places.ts';
import { STRINGS } from '../../../reading/dialect.ts';
import type { Reader } from '../../../reading/reader.ts';
import { layeredSettings } from '../../../settings/layers.ts';
import type { SideFile } from '../../../settings/side-file.ts';

export const SETTINGS_SYNTAX: Syntax = { ...JSONC, invalidUtf8: true };
/** Schemas for some Copilot CLI settings. One invalid value makes Copilot CLI ignore the whole settings file. */
const FIELDS = {
  ...v.entriesFromList(
    ['disabledMcpServers', 'disabledSkills', 'skillDirectories', 'allowedUrls', 'deniedUrls'],
    STRINGS,
  ),
  ...v.entriesFromList(['autoUpdate', 'beep', 'experimental', 'renderMarkdown'], v.boolean()),
  ...v.entriesFromList(['model', 'proxyUrl'], v.string()),
};

export const { userDir, source, userPath, userSource } = clientFiles('copilot', {
  syntax: { ...JSONC, empty: false, invalidUtf8: true },
  userDir: '.copilot',
  dirVariable: 'COPILOT_HOME',
  userFile: 'mcp-config.json',
});

export const settingsOf = layeredSettings((reader, folder) => {
  const { host } = reader;
  const user = sideFileAt(userPath(host, 'settings.json'));
  if (folder === undefined || !isTrusted(reader, folder, repositoryOf(host, folder)?.mainRoot)) return [user];
  const dir = pathsOf(host).join(projectRoot(host, folder), '.github', 'copilot');
  return [user, ...['settings.json', 'settings.local.json'].map((name) => sideFileAt(pathsOf(host).join(dir, name)))];
});

export function trustedFolders({ host, settings }: Reader): string[] {
  return stringsAt(settings(userPath(host, 'config.json')), ['trustedFolders']);
}

/** Whether Copilot CLI trusts `folder`. A git worktree is trusted if its main checkout, `mainRoot`, is. */
export function isTrusted(reader: Reader, folder: string, mainRoot = folder): boolean {
  const { host } = reader;
  if (variable(host, 'COPILOT_ALLOW_ALL') === 'true') return true;
  return trustedFolders(reader).some((trusted) => isWithin(host, trusted, folder) || isWithin(host, trusted, mainRoot));
}

/** The administrator's settings file for Copilot CLI. No environment variable changes its location. */
export function managedFile({ host }: Reader): SideFile {
  const dir = systemDir(host, {
    linux: '/etc/github-copilot',
    darwin: '/Library/Application Support/GitHubCopilot',
    win32: `${variable(host, 'ProgramFiles') ?? 'C:\\Program Files'}\\GitHubCopilot`,
  });
  return { ...sideFileAt(pathsOf(host).join(dir, 'managed-settings.json'), 'system'), fields: undefined };
}

export function sideFileAt(file: string, scope: Scope = 'user'): SideFile {
  return { target: { file, syntax: SETTINGS_SYNTAX, owner: 'copilot', scope }, whenFaulty: 'ignored', fields: FIELDS };
}
