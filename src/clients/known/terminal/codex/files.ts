import { objectAt, type JsonObject } from '../../../../model/json.ts';
import { TOML } from '../../../../model/syntax.ts';
import { repositoryOf } from '../../../../platform/git.ts';
import type { Host } from '../../../../platform/host.ts';
import { inHome, isSamePath, pathsOf } from '../../../../platform/paths.ts';
import { clientFiles } from '../../../client-files.ts';
import { repositoryFolders, systemDir } from '../../../places.ts';
import type { Reader } from '../../../reading/reader.ts';
import { layeredSettings, readLayer } from '../../../settings/layers.ts';
import type { Block, Source } from '../../../source.ts';
import { trustLevel } from './trust.ts';

export const PROJECT_FILE = '.codex/config.toml';
export const files = clientFiles('codex', {
  syntax: TOML,
  key: ['mcp_servers'],
  userDir: '.codex',
  dirVariable: 'CODEX_HOME',
  userFile: 'config.toml',
  projectFile: PROJECT_FILE,
  stopsOnDamagedProject: true,
});
export const { userDir, source, userPath, userSource } = files;

export const settingsOf = layeredSettings((reader, folder) =>
  configFiles(reader, folder).filter(({ ignores }) => !ignores),
);

export function systemFile(host: Host, name: string): string {
  const dir = systemDir(host, { linux: '/etc/codex', darwin: '/etc/codex', win32: 'OpenAI\\Codex' });
  return pathsOf(host).join(dir, name);
}

export function projectsOf(reader: Reader): JsonObject {
  return objectAt(readLayer(reader, userSource(reader.host)).config, ['projects']);
}

export function configFiles(reader: Reader, folder?: string): readonly Source[] {
  return reader.remembered(listConfigFiles, folder);
}

function listConfigFiles(reader: Reader, folder?: string): Source[] {
  const { host } = reader;
  return [
    source('system', systemFile(host, 'config.toml')),
    userSource(host),
    ...(folder === undefined ? [] : projectSources(reader, folder)),
    source('system', managedFile(host)),
  ];
}

/** Lists Codex's project config files for `folder`. Codex ignores those of untrusted projects, even if damaged. */
function projectSources(reader: Reader, folder: string): Source[] {
  const { host } = reader;
  const repository = repositoryOf(host, folder);
  const trustOf = (path: string): unknown => trustLevel(host, projectsOf(reader), path);
  const untrusted: Block = { reason: 'untrusted' };

  const sources = repositoryFolders(host, folder).map((each): Source => {
    const trust = trustOf(each) ?? (repository && (trustOf(repository.root) ?? trustOf(repository.mainRoot)));
    const project = files.projectSource(host, each);
    return trust === 'trusted' ? project : { ...project, optional: true, ignores: () => untrusted };
  });
  return sources.filter(({ target, ignores }) => {
    if (isSamePath(host, target.file, userSource(host).target.file)) return false;
    // A project's config is `.codex/config.toml`. If CODEX_HOME points elsewhere, a leftover `~/.codex/config.toml`
    // makes the home folder look like a project that the user has not trusted. Drop it, to avoid a false alarm.
    return !ignores || !isSamePath(host, target.file, inHome(host, PROJECT_FILE));
  });
}

function managedFile(host: Host): string {
  const name = 'managed_config.toml';
  return host.platform === 'win32' ? userPath(host, name) : systemFile(host, name);
}
