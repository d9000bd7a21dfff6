import { isDeepStrictEqual } from 'node:util';
import type { Host } from '../platform/host.ts';
import { pathsOf } from '../platform/paths.ts';
import { claudePackageCopy } from '../platform/windows/claude-package.ts';
import type { Profile } from './profile.ts';
import { readSettings, settingsTarget, type SettingsFile, type StudioSettings } from './settings.ts';

/**
 * The keys compared to detect that Claude Desktop's private copy of Studio's settings (on Windows) differs from the
 * real file. `url` is left out because it only records the address that Studio last served on.
 */
const COMPARED = [
  'enabled',
  'allowWrites',
  'fullAccess',
  'port',
  'token',
  'allowedImportRoots',
  'blockedPluginTools',
] as const;

/** A second copy of Studio's settings file, which Windows keeps privately for programs that Claude Desktop starts. */
export interface PackageCopy {
  readonly file: string;
  /** The settings in `file` that differ from Studio's real settings file. Empty if the real file is missing. */
  readonly keys: readonly string[];
}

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
