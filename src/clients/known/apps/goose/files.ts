import { YAML } from '../../../../model/syntax.ts';
import { variable, type Host } from '../../../../platform/host.ts';
import { inAppData, pathsOf, xdgConfigDir } from '../../../../platform/paths.ts';
import { clientFiles } from '../../../client-files.ts';
import { pathFromVariable, systemDir } from '../../../places.ts';
import { layeredSettings } from '../../../settings/layers.ts';
import type { Source } from '../../../source.ts';

export const files = clientFiles('goose', {
  syntax: YAML,
  key: ['extensions'],
  userDir: configDir,
  userFile: 'config.yaml',
});
export const { userSource } = files;

export const settingsOf = layeredSettings(({ host }) => configFiles(host));

export function configDir(host: Host): string {
  const paths = pathsOf(host);
  const root = pathFromVariable(host, 'GOOSE_PATH_ROOT');
  if (root !== undefined) return paths.join(root, 'config');
  return host.platform === 'win32'
    ? inAppData(host, 'Block', 'goose', 'config')
    : paths.join(xdgConfigDir(host), 'goose');
}

/** Lists Goose's config files, lowest priority first. All but the user's are `optional`: skipped if damaged. */
export function configFiles(host: Host): Source[] {
  const paths = pathsOf(host);
  const system = systemDir(host, { linux: '/etc/goose', darwin: '/etc/goose', win32: 'goose' });
  const added = variable(host, 'GOOSE_ADDITIONAL_CONFIG_FILES')?.split(paths.delimiter).filter(Boolean) ?? [];
  const weaker = [paths.join(system, 'config.yaml'), ...added.map((file) => paths.resolve(host.cwd, file))];
  return [...weaker.map((file) => files.source('system', file, { optional: true })), userSource(host)];
}
