import type { RefusedSetting } from '../../../client.ts';
import type { Reader } from '../../../reading/reader.ts';
import { keyWithMissingFile } from '../../../reading/variables.ts';
import type { Layer } from '../../../settings/layers.ts';
import { DIALECT } from './dialect.ts';

/**
 * Finds a setting, such as an API key, whose `{file:PATH}` reference names a missing file. opencode and Kilo Code do
 * not start with such a setting. The server entries under `mcp` are skipped here, because each gets its own check.
 */
export function settingWithMissingFile({ host }: Reader, layers: readonly Layer[]): RefusedSetting | undefined {
  return layers.flatMap(({ target, config }): RefusedSetting[] => {
    const key = keyWithMissingFile({ ...config, mcp: null }, DIALECT.variables, { host, file: target.file });
    return key === undefined ? [] : [{ target, key }];
  })[0];
}
