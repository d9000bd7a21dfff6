import type { RefusedSetting } from '../../../client.ts';
import type { Reader } from '../../../reading/reader.ts';
import { keyWithMissingFile } from '../../../reading/variables.ts';
import type { Layer } from '../../../settings/layers.ts';
import { DIALECT } from './dialect.ts';

/**
 * Finds a setting, such as a provider's key, with a `{file:…}` whose file is missing. The client fills in every
 * reference before it reads the config, so it does not start. The servers under `mcp` are judged one by one elsewhere.
 */
export function settingWithMissingFile({ host }: Reader, layers: readonly Layer[]): RefusedSetting | undefined {
  return layers.flatMap(({ target, config }): RefusedSetting[] => {
    const key = keyWithMissingFile({ ...config, mcp: null }, DIALECT.variables, { host, file: target.file });
    return key === undefined ? [] : [{ target, key }];
  })[0];
}
