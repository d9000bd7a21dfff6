import * as v from 'valibot';
import type { Scope } from '../../../../model/client-id.ts';
import { jsonOf, objectAt } from '../../../../model/json.ts';
import type { Env } from '../../../../platform/host.ts';
import { pathsOf } from '../../../../platform/paths.ts';
import { TABLE } from '../../../reading/dialect.ts';
import type { Reader } from '../../../reading/reader.ts';
import { readLayer, variablesIn, type Layer, type LayeredSettings } from '../../../settings/layers.ts';
import type { SideFile } from '../../../settings/side-file.ts';
import { configDir, managedDir, projectSettingsFiles, source, userFile } from './files.ts';

/** An administrator can store Claude Code settings, as JSON, in the `Settings` value of these Windows registry keys. */
export const POLICY_KEYS = ['HKLM', 'HKCU'].map((hive) => `${hive}\\SOFTWARE\\Policies\\ClaudeCode`);

const RULES = v.array(v.unknown());

/** Schemas for some Claude Code settings. One invalid value makes Claude Code ignore the whole settings file. */
const FIELDS = {
  env: TABLE,
  model: v.string(),
  cleanupPeriodDays: v.number(),
  permissions: TABLE,
  'permissions.allow': RULES,
  'permissions.ask': RULES,
  'permissions.deny': RULES,
  'permissions.defaultMode': v.picklist([
    'default',
    'manual',
    'acceptEdits',
    'auto',
    'bypassPermissions',
    'dontAsk',
    'plan',
  ]),
};

/** Claude Code's settings files, lowest priority first. The first is the user-level `settings.json`. */
export function settingsFiles({ host }: Reader, folder?: string): [SideFile, ...SideFile[]] {
  const paths = pathsOf(host);
  const sideFile = (scope: Scope, file: string): SideFile => ({
    target: source(scope, file).target,
    whenFaulty: 'ignored',
    // An administrator's (`system`) file is not validated, because Claude Code uses it even if it has a bad value.
    fields: scope === 'system' ? undefined : FIELDS,
    readsUtf16: true,
  });
  const user = paths.join(configDir(host), 'settings.json');
  const inProject = folder === undefined ? [] : projectSettingsFiles(host, folder).filter((file) => file !== user);
  const dropIns = paths.join(managedDir(host), 'managed-settings.d');
  const managed = [
    paths.join(managedDir(host), 'managed-settings.json'),
    ...host.files
      .list(dropIns)
      .filter((name) => name.endsWith('.json'))
      .sort()
      .map((name) => paths.join(dropIns, name)),
  ];
  return [
    sideFile('user', user),
    ...inProject.map((file) => sideFile(file.endsWith('.local.json') ? 'local' : 'project', file)),
    ...managed.map((file) => sideFile('system', file)),
  ];
}

export const settingsOf: LayeredSettings = (reader, folder) => reader.remembered(layersInUse, folder);

/**
 * Returns the settings that Claude Code applies. It takes administrator settings from only one source, the first that
 * is not empty: the HKLM registry key, the managed settings files, or the HKCU registry key.
 */
function layersInUse(reader: Reader, folder?: string): Layer[] {
  const files = settingsFiles(reader, folder).map((file) => readLayer(reader, file));
  const [machine = [], account = []] = POLICY_KEYS.map((key) => [
    { target: source('system', key).target, config: objectAt(jsonOf(String(reader.registry(key).Settings)), []) },
  ]);
  const policy = [machine, files.filter(isManaged), account].find((layers) =>
    layers.some(({ config }) => Object.keys(config).length > 0),
  );
  return [...files.filter((layer) => !isManaged(layer)), ...(policy ?? [])];
}

export function isManaged({ target }: Layer): boolean {
  return target.scope === 'system';
}

export function environment(reader: Reader, folder?: string): Env {
  const userConfig = readLayer(reader, source('user', userFile(reader.host)));
  return { ...reader.host.env, ...variablesIn([userConfig, ...settingsOf(reader, folder)]) };
}
