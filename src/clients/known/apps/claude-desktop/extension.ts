import { SERVER_NAME } from '../../../../model/of-studio/link.ts';
import { STRICT_JSON } from '../../../../model/syntax.ts';
import { pathsOf } from '../../../../platform/paths.ts';
import { unpackedBundle } from '../../../mcpb.ts';
import { sourceMaker } from '../../../places.ts';
import type { Reader } from '../../../reading/reader.ts';
import type { Block, Source } from '../../../source.ts';

// Anthropic does not document where Claude Desktop keeps extensions. These names come from users' reports.
export const EXTENSIONS_FOLDER = 'Claude Extensions';
export const SETTINGS_FOLDER = 'Claude Extensions Settings';
export const SWITCH_KEY = 'isEnabled';

const source = sourceMaker('claude-desktop', STRICT_JSON, []);

/** Finds our extension, narraleaf.mcpb, in Claude Desktop. `dataDirs` are the app's folders, highest priority first. */
export function extensionSources(reader: Reader, dataDirs: readonly string[]): Source[] {
  const { host } = reader;
  const { join } = pathsOf(host);
  const sources = dataDirs.flatMap((dataDir) =>
    host.files.list(join(dataDir, EXTENSIONS_FOLDER)).flatMap((id) => {
      // Claude Desktop generates the extension folder's name, so only the manifest says which extension this is.
      const bundle = unpackedBundle(reader, join(dataDir, EXTENSIONS_FOLDER, id));
      if (bundle?.name !== SERVER_NAME) return [];
      // Claude Desktop names the server, and its log file, after the extension's display name.
      const { file, reading, displayName } = bundle;
      return [source('plugin', file, { ...reading, plugin: id, soleServer: displayName, isExtension: true })];
    }),
  );
  return sources.toReversed();
}

export function switchedOffBlock(reader: Reader, dataDirs: readonly string[], { plugin }: Source): Block | undefined {
  const { host } = reader;
  const file = dataDirs
    .map((dataDir) => pathsOf(host).join(dataDir, SETTINGS_FOLDER, `${plugin}.json`))
    .find((each) => host.files.info(each));
  const isOff = file !== undefined && reader.settings(file)[SWITCH_KEY] === false;
  return isOff ? { reason: 'switched-off', file, key: SWITCH_KEY } : undefined;
}
