import * as v from 'valibot';
import type { Scope } from '../../../../model/client-id.ts';
import { jsonOf, objectAt, type JsonObject } from '../../../../model/json.ts';
import type { Env } from '../../../../platform/host.ts';
import { pathsOf } from '../../../../platform/paths.ts';
import { TABLE } from '../../../reading/dialect.ts';
import type { Reader } from '../../../reading/reader.ts';
import { readSideFile, type SideFile } from '../../../reading/side-file.ts';
import { configDir, managedDir, projectSettingsFiles, SYNTAX, userFile } from './files.ts';

/** An administrator's settings, as JSON in the value `Settings`. The second key counts only without the first. */
export const POLICY_KEYS = ['HKLM', 'HKCU'].map((hive) => `${hive}\\SOFTWARE\\Policies\\ClaudeCode`);

const RULES = v.array(v.unknown());

/** One of these with another kind of value makes Claude Code ignore the whole file. It has many more such keys. */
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

export interface Settings {
  readonly file: string;
  readonly sideFile: SideFile;
  /** Empty when Claude Code ignores the file. */
  readonly value: JsonObject;
  readonly inProject: boolean;
}

/** The settings files, from the weakest to the strongest. The first is the user's. */
export function settingsFiles({ host }: Reader, folder?: string): [SideFile, ...SideFile[]] {
  const paths = pathsOf(host);
  const sideFile = (scope: Scope, file: string): SideFile => ({
    target: { file, syntax: SYNTAX, owner: 'claude-code', scope },
    whenFaulty: 'ignored',
    // In an administrator's file, a wrong value costs only that setting.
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

export function settingsOf(reader: Reader, folder?: string): readonly Settings[] {
  return reader.remembered(readSettings, folder);
}

function readSettings(reader: Reader, folder?: string): Settings[] {
  const files = settingsFiles(reader, folder).map((sideFile) => ({
    file: sideFile.target.file,
    sideFile,
    value: readSideFile(reader, sideFile),
    inProject: ['project', 'local'].includes(sideFile.target.scope),
  }));
  const managed = files.filter(({ sideFile }) => sideFile.target.scope === 'system');
  const own = files.filter((each) => !managed.includes(each));
  // Of the places that an administrator can use, the first that holds anything is the only one.
  const [machine = [], account = []] = POLICY_KEYS.map((key) => registrySettings(reader, key));
  const policy = [machine, managed, account].find((each) => each.some(({ value }) => Object.keys(value).length > 0));
  return [...own, ...(policy ?? [])];
}

function registrySettings(reader: Reader, key: string): Settings[] {
  const value = objectAt(jsonOf(String(reader.registry(key).Settings)), []);
  const target = { file: key, syntax: SYNTAX, owner: 'claude-code', scope: 'system' } as const;
  return [{ file: key, sideFile: { target, whenFaulty: 'ignored' }, value, inProject: false }];
}

export function environment(reader: Reader, folder?: string): Env {
  const files = [
    reader.settings(userFile(reader.host), SYNTAX),
    ...settingsOf(reader, folder).map(({ value }) => value),
  ];
  const added = files.flatMap((value) => Object.entries(objectAt(value, ['env'])));
  const texts = added.flatMap(([name, value]) => (typeof value === 'object' ? [] : [[name, String(value)] as const]));
  return { ...reader.host.env, ...Object.fromEntries(texts) };
}
