import { isDeepStrictEqual } from 'node:util';
import type { Host } from '../platform/host.ts';
import { pathsOf } from '../platform/paths.ts';
import { claudePackageCopy } from '../platform/windows/claude-package.ts';
import type { Profile } from './profile.ts';
import { readSettings, settingsTarget, type SettingsFile, type StudioSettings } from './settings.ts';

/** The settings that decide whether and how an agent is served. `url` is left out: it only says where Studio last served. */
const COMPARED = [
  'enabled',
  'allowWrites',
  'fullAccess',
  'port',
  'token',
  'allowedImportRoots',
  'blockedPluginTools',
] as const;

/** Studio's settings as a Studio that Claude Desktop opened has saved them, in that app's package. */
export interface PackageCopy {
  readonly file: string;
  /** The keys whose values differ from the real file's. Empty when there is no real file. */
  readonly keys: readonly string[];
}

/** Finds a private copy of Studio's settings in Claude Desktop's package, unless it agrees with the real file. */
export function differingPackageCopy(host: Host, profile: Profile, real: SettingsFile): PackageCopy | undefined {
  const file = claudePackageCopy(host, settingsTarget(host, profile).file);
  if (file === undefined) return undefined;
  const copy = readSettings(host, { ...profile, dir: pathsOf(host).dirname(file) });
  if (copy.kind !== 'read') return undefined;
  if (real.kind === 'missing' || real.kind === 'no-profile') return { file, keys: [] };
  if (real.kind !== 'read') return undefined;
  const keys = COMPARED.filter((key) => !isDeepStrictEqual(valueOf(real.settings, key), valueOf(copy.settings, key)));
  return keys.length > 0 ? { file, keys } : undefined;
}

function valueOf(settings: StudioSettings, key: (typeof COMPARED)[number]): unknown {
  return key === 'token' ? settings.token?.reveal() : settings[key];
}
