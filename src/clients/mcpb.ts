import type * as Fflate from 'fflate';
import { isObject, jsonOf, objectAt, textAt, type JsonObject } from '../model/json.ts';
import type { Host } from '../platform/host.ts';
import { pathsOf } from '../platform/paths.ts';
import type { Reader } from './reading/reader.ts';
import type { Source } from './source.ts';

const MANIFEST = 'manifest.json';
const REFERENCES = /\$\{(?:(?<home>HOME)|(?<computed>[^}]+))\}/g;
/** The size limit for opening an MCP bundle, and for its unzipped manifest. Studio's narraleaf.mcpb is smaller. */
const MAX_PACKED_BYTES = 4 * 1024 * 1024;

export interface Bundle {
  readonly file: string;
  readonly name: string;
  readonly displayName: string;
  /** The options for reading the MCP server's entry from the bundle's manifest, as if it were a config file. */
  readonly reading: Pick<Source, 'key' | 'variables' | 'translate' | 'optional' | 'content'>;
}

export function unpackedBundle(reader: Reader, dir: string): Bundle | undefined {
  const file = pathsOf(reader.host).join(dir, MANIFEST);
  return bundleOf(reader.host, file, reader.settings(file), dir);
}

/** Reads a `.mcpb` bundle that is still zipped. Paths into the bundle stay relative and are not checked on disk. */
export function packedBundle({ host }: Reader, file: string): Bundle | undefined {
  const read = host.files.read(file, MAX_PACKED_BYTES);
  const content = read.kind === 'file' ? manifestIn(read.bytes) : undefined;
  const manifest = jsonOf(content ?? '');
  const bundle = isObject(manifest) ? bundleOf(host, file, manifest, '.') : undefined;
  return bundle && { ...bundle, reading: { ...bundle.reading, content } };
}

/** Returns manifest.json from a zip, or undefined if the zip is damaged. fflate loads late, as few runs need it. */
function manifestIn(zip: Buffer): string | undefined {
  const { unzipSync } = require('fflate') as typeof Fflate;
  try {
    const files = unzipSync(zip, {
      filter: ({ name, originalSize }) => name === MANIFEST && originalSize <= MAX_PACKED_BYTES,
    });
    return new TextDecoder().decode(files[MANIFEST]);
  } catch {
    return undefined;
  }
}

function bundleOf(host: Host, file: string, manifest: JsonObject, dir: string): Bundle | undefined {
  const name = textAt(manifest, ['name']);
  if (name === undefined) return undefined;
  const translate = ({ platform_overrides: overrides, ...raw }: JsonObject): JsonObject => ({
    ...raw,
    ...objectAt(overrides, [host.platform]),
  });
  const { sep } = pathsOf(host);
  const values = { __dirname: dir, pathSeparator: sep, '/': sep };
  return {
    file,
    name,
    displayName: textAt(manifest, ['display_name']) ?? name,
    reading: {
      key: ['server', 'mcp_config'],
      variables: { pattern: REFERENCES, unset: 'literal', values },
      translate,
      optional: true,
    },
  };
}
