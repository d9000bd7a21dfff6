import { objectAt, valueAt, type Json, type JsonObject, type KeyPath } from '../../../../model/json.ts';
import { TOML } from '../../../../model/syntax.ts';
import { repositoryOf } from '../../../../platform/git.ts';
import type { Host } from '../../../../platform/host.ts';
import { inHome, isSamePath, pathsOf } from '../../../../platform/paths.ts';
import { foldersDownFrom, pathFromVariable, sourceMaker, systemDir } from '../../../places.ts';
import type { Reader } from '../../../reading/reader.ts';
import type { Block, Source } from '../../../source.ts';

export const PROJECT_FILE = '.codex/config.toml';
export const source = sourceMaker('codex', TOML, ['mcp_servers']);

export function codexHome(host: Host): string {
  return pathFromVariable(host, 'CODEX_HOME') ?? inHome(host, '.codex');
}

export function userFile(host: Host): string {
  return pathsOf(host).join(codexHome(host), 'config.toml');
}

export function systemFile(host: Host, name: string): string {
  return pathsOf(host).join(
    systemDir(host, { linux: '/etc/codex', darwin: '/etc/codex', win32: 'OpenAI\\Codex' }),
    name,
  );
}

export function projectSource(host: Host, folder: string): Source {
  return source('project', pathsOf(host).join(folder, PROJECT_FILE), { folder });
}

export function projectsOf(reader: Reader): JsonObject {
  return objectAt(reader.settings(userFile(reader.host), TOML), ['projects']);
}

/** Its config files, from the weakest to the strongest. */
export function configFiles(reader: Reader, folder?: string): readonly Source[] {
  return reader.remembered(listConfigFiles, folder);
}

function listConfigFiles(reader: Reader, folder?: string): Source[] {
  const { host } = reader;
  return [
    source('system', systemFile(host, 'config.toml')),
    source('user', userFile(host)),
    ...(folder === undefined ? [] : projectSources(reader, folder)),
    source('system', managedFile(host)),
  ];
}

/** A project's files count only once it is trusted; until then even a broken one is passed over. */
function projectSources(reader: Reader, folder: string): Source[] {
  const { host } = reader;
  const repository = repositoryOf(host, folder);
  const projects = Object.entries(projectsOf(reader));
  const trustOf = (path: string): unknown =>
    valueAt(projects.find(([key]) => isSamePath(host, key.replace(/^\\\\\?\\/, ''), path))?.[1], ['trust_level']);
  const untrusted: Block = { reason: 'untrusted' };

  return (
    foldersDownFrom(host, repository?.root ?? folder, folder)
      .map((each) => {
        const trust = trustOf(each) ?? (repository && (trustOf(repository.root) ?? trustOf(repository.mainRoot)));
        return {
          ...projectSource(host, each),
          ...(trust !== 'trusted' && { optional: true, ignores: () => untrusted }),
        };
      })
      .filter(({ target }) => !isSamePath(host, target.file, userFile(host)))
      // Once CODEX_HOME points elsewhere, the usual user file is one that is not read, rather than a project's.
      .filter(({ target, ignores }) => !ignores || !isSamePath(host, target.file, inHome(host, PROJECT_FILE)))
  );
}

function managedFile(host: Host): string {
  const name = 'managed_config.toml';
  return host.platform === 'win32' ? pathsOf(host).join(codexHome(host), name) : systemFile(host, name);
}

/** The value that the strongest file in use gives a setting, and that file. */
export function settingOf(reader: Reader, path: KeyPath, folder?: string): { value: Json; source: Source } | undefined {
  return filesInUse(reader, folder)
    .flatMap((each) => {
      const value = valueAt(reader.settings(each.target.file, TOML), path);
      return value === undefined ? [] : [{ value, source: each }];
    })
    .at(-1);
}

export function filesInUse(reader: Reader, folder?: string): Source[] {
  return configFiles(reader, folder).filter(({ ignores }) => !ignores);
}
