import type { Host } from '../../../../platform/host.ts';
import { pathsOf } from '../../../../platform/paths.ts';
import { pathFromVariable } from '../../../places.ts';
import { layeredSettings } from '../../../settings/layers.ts';
import { configFiles, projectFolders, userDir, type FamilyNames } from '../opencode-family/files.ts';

export const NAMES: FamilyNames = {
  id: 'opencode',
  stems: ['opencode'],
  dirs: ['.opencode'],
  filesInDir: ['opencode.json', 'opencode.jsonc'],
};

export const settingsOf = layeredSettings(({ host }, folder) => configFiles(NAMES, host, folder));

export function configFolders(host: Host, folder?: string): string[] {
  const hidden = [...projectFolders(NAMES, host, folder).toReversed(), host.home].map((each) =>
    pathsOf(host).join(each, '.opencode'),
  );
  const all = [userDir(NAMES, host), ...hidden, pathFromVariable(host, 'OPENCODE_CONFIG_DIR')];
  return [...new Set(all)].filter((each) => each !== undefined);
}
