import * as v from 'valibot';
import { readConfig } from '../../../../config-file/read.ts';
import { YAML } from '../../../../model/syntax.ts';
import { pathsOf } from '../../../../platform/paths.ts';
import type { RefusedSetting } from '../../../client.ts';
import { TABLE } from '../../../reading/dialect.ts';
import type { Reader } from '../../../reading/reader.ts';
import type { Layer } from '../../../settings/layers.ts';
import { refusedKeyIn } from '../../../settings/side-file.ts';
import type { PermissionRules } from '../opencode-family/permissions.ts';
import { configFolders, settingsOf } from './files.ts';

const FRONT_MATTER = /^\uFEFF?---\r?\n([^]*?)\r?\n---/;
const ACTION = v.union([v.picklist(['allow', 'ask', 'deny']), v.pipe(v.string(), v.startsWith('{'))]);
const FIELDS = {
  tools: v.pipe(TABLE, v.record(v.string(), v.boolean())),
  permission: v.union([ACTION, v.pipe(TABLE, v.record(v.string(), v.union([ACTION, v.record(v.string(), ACTION)])))]),
};

export const PERMISSIONS: PermissionRules = {
  owner: 'opencode',
  layers: settingsOf,
  agentFiles,
  variable: 'OPENCODE_PERMISSION',
  agent: 'build',
  byDefault: 'allowed',
};

export function refusedSetting(reader: Reader, folder?: string): RefusedSetting | undefined {
  return settingsOf(reader, folder).flatMap(({ target, config }): RefusedSetting[] => {
    const key = refusedKeyIn(config, { target, whenFaulty: 'fatal', fields: FIELDS });
    if (key !== undefined) return [{ target, key }];
    // The key `permissions`, in the plural, belongs to opencode's next major version. Current versions may refuse it.
    return config.permissions === undefined ? [] : [{ target, key: 'permissions', unconfirmed: true }];
  })[0];
}

/** Reads an opencode agent's settings from Markdown front matter. */
function agentFiles(reader: Reader, agent: string, folder?: string): Layer[] {
  return configFolders(reader.host, folder)
    .flatMap((dir) => ['agent', 'agents'].map((name) => pathsOf(reader.host).join(dir, name, `${agent}.md`)))
    .flatMap((file) => {
      const [, front] = FRONT_MATTER.exec(reader.text(file) ?? '') ?? [];
      const read = front === undefined ? undefined : readConfig(Buffer.from(front), YAML);
      // This Markdown file is not a plugin. We give it that scope because repairs never edit a plugin's files.
      const target = { file, syntax: YAML, owner: 'opencode', scope: 'plugin' } as const;
      return read?.ok ? [{ target, config: { agent: { [agent]: read.value } } }] : [];
    });
}
