import { needsCodePage } from '../config-file/encoding.ts';
import { mendConfig } from '../config-file/mend.ts';
import { readConfig } from '../config-file/read.ts';
import type { AccessCause, Damage } from '../model/damage.ts';
import type { EditTarget } from '../model/edit.ts';
import { isObject, itemsAt, jsonOf, stringsAt, textAt, type Json, type JsonObject } from '../model/json.ts';
import { Secret } from '../model/secret.ts';
import { DEFAULT_PORT, OLD_DEFAULT_PORT } from '../model/of-studio/link.ts';
import { STRICT_JSON } from '../model/syntax.ts';
import type { Host } from '../platform/host.ts';
import { pathsOf } from '../platform/paths.ts';
import { readAnsiCodePage } from '../platform/windows/registry.ts';
import { SETTINGS_FILE, type Profile } from './profile.ts';

const MIN_TOKEN_LENGTH = 32;
const MAX_PLUGIN_ID_LENGTH = 200;

/** The settings in Studio's agent-mcp.json. As in Studio, a value of the wrong type is replaced by the default. */
export interface StudioSettings {
  readonly schemaVersion: number;
  readonly enabled: boolean;
  readonly allowWrites: boolean;
  readonly fullAccess: boolean;
  readonly port: number;
  /** The access token. Absent when missing or too short, in which case Studio makes a new one at its next start. */
  readonly token?: Secret;
  /**
   * The port of the `url` setting, which is the address that Studio last served on. The setting remains after Studio
   * quits, so it does not show that Studio is running.
   */
  readonly urlPort?: number;
  readonly allowedImportRoots: readonly string[];
  /** The ids of the plugins whose tools are switched off. Despite the key's name, these are not tool names. */
  readonly blockedPluginTools: readonly string[];
}

export type SettingsFile =
  /** Studio's settings file was parsed. `ignored` lists the keys with invalid values, which Studio does not use. */
  | { readonly kind: 'read'; readonly settings: StudioSettings; readonly ignored: readonly string[] }
  | { readonly kind: 'missing' }
  | { readonly kind: 'no-profile' }
  /** Studio's settings file cannot be parsed. `encodingOnly` is true if saving it as BOM-less UTF-8 would fix it. */
  | { readonly kind: 'damaged'; readonly damage: Damage; readonly encodingOnly: boolean; readonly codePage?: string }
  | { readonly kind: 'inaccessible'; readonly cause: AccessCause };

export function settingsTarget(host: Host, profile: Profile): EditTarget {
  return { file: pathsOf(host).join(profile.dir, SETTINGS_FILE), syntax: STRICT_JSON, owner: 'studio' };
}

export function readSettings(host: Host, profile: Profile): SettingsFile {
  const file = host.files.read(settingsTarget(host, profile).file);
  if (file.kind === 'missing')
    return { kind: host.files.info(profile.dir)?.kind === 'folder' ? 'missing' : 'no-profile' };
  if (file.kind === 'unreadable') {
    const { cause } = file;
    return cause === 'not-a-file'
      ? { kind: 'damaged', damage: { cause }, encodingOnly: false }
      : { kind: 'inaccessible', cause };
  }
  // Decode the file as Studio does: an invalid UTF-8 byte becomes U+FFFD instead of causing an error.
  const value = jsonOf(file.bytes.toString('utf8'));
  if (!isObject(value)) return describeDamage(file.bytes);
  const settings = settingsFrom(value);
  if (settings.token) host.secrets.add(settings.token);
  return { kind: 'read', settings, ignored: ignoredKeys(value, settings) };
}

export async function withCodePage(host: Host, profile: Profile, file: SettingsFile): Promise<SettingsFile> {
  if (file.kind !== 'damaged' || !needsCodePage(file.damage)) return file;
  const codePage = await readAnsiCodePage(host);
  if (codePage === undefined) return file;
  const read = host.files.read(settingsTarget(host, profile).file);
  return read.kind === 'file' && needsOnlyEncoding(read.bytes, codePage)
    ? { ...file, damage: { ...file.damage, encoding: codePage }, encodingOnly: true, codePage }
    : file;
}

/** Whether the settings still have the old default port, which a newer Studio changes to the new default at startup. */
export function mayMigrate({ schemaVersion, port }: StudioSettings): boolean {
  return schemaVersion < 2 && port === OLD_DEFAULT_PORT;
}

function settingsFrom(file: JsonObject): StudioSettings {
  const { schemaVersion, token, url } = file;
  const roots = itemsAt(file, ['allowedImportRoots']).flatMap((root) => textAt(root, ['path']) || []);
  const urlPort = typeof url === 'string' ? /^http:\/\/127\.0\.0\.1:(\d+)\/mcp$/.exec(url)?.[1] : undefined;
  return {
    schemaVersion: typeof schemaVersion === 'number' ? schemaVersion : 1,
    enabled: file.enabled === true,
    allowWrites: file.allowWrites === true,
    fullAccess: file.fullAccess === true,
    port: asPort(file.port) ?? DEFAULT_PORT,
    token: typeof token === 'string' && token.length >= MIN_TOKEN_LENGTH ? new Secret(token) : undefined,
    urlPort: asPort(Number(urlPort)),
    allowedImportRoots: [...new Set(roots)],
    blockedPluginTools: [...new Set(stringsAt(file, ['blockedPluginTools']))].filter(
      (id) => id !== '' && id.length <= MAX_PLUGIN_ID_LENGTH,
    ),
  };
}

function ignoredKeys(file: JsonObject, settings: StudioSettings): string[] {
  const plain = (['enabled', 'allowWrites', 'fullAccess', 'port'] as const).filter(
    (key) => file[key] !== undefined && file[key] !== settings[key],
  );
  const token = file.token !== undefined && !settings.token ? ['token'] : [];
  const bareRoots = stringsAt(file, ['allowedImportRoots']).length > 0 ? ['allowedImportRoots'] : [];
  return [...plain, ...token, ...bareRoots];
}

function asPort(value: Json | undefined): number | undefined {
  return typeof value === 'number' && Number.isInteger(value) && value >= 1024 && value <= 65_535 ? value : undefined;
}

function describeDamage(bytes: Buffer): SettingsFile {
  const read = readConfig(bytes, STRICT_JSON);
  return {
    kind: 'damaged',
    damage: read.ok ? { cause: 'syntax' } : read.damage,
    encodingOnly: needsOnlyEncoding(bytes),
  };
}

function needsOnlyEncoding(bytes: Buffer, codePage?: string): boolean {
  const mended = mendConfig(bytes, STRICT_JSON, codePage);
  return mended?.mends.every(({ cause }) => cause === 'bom' || cause === 'encoding') ?? false;
}
