import * as v from 'valibot';
import { REFUSAL_CODES } from '../refusal.ts';

const PLUGIN_FAULTS = ['disabled', 'unauthorized', 'error'] as const;

export type PluginFault = (typeof PLUGIN_FAULTS)[number];

/** A plugin's id. One that only the endpoint knows goes by the first half of its tools' names. */
const plugin = v.string();
const names = v.array(v.string());

export const pluginDetails = {
  'plugin.stale-list': v.object({ plugin: v.optional(plugin), tools: names }),
  /** `projects` are the open ones, when Studio said. Without `installed`, the registry could not be read. */
  'plugin.not-loaded': v.object({ plugin, projects: v.optional(names), installed: v.optional(v.boolean()) }),
  'plugin.failed': v.object({ plugin, reason: v.picklist(PLUGIN_FAULTS), error: v.optional(v.string()) }),
  'plugin.tools-off': v.object({ plugin }),
  /** `folders` are those of the projects that offer its tools. */
  'plugin.other-project': v.object({ plugin, folders: names }),
  'plugin.no-tools': v.object({ plugin }),
  'tool.unknown': v.object({ plugin: v.optional(plugin), similar: names }),
  'log.refusals': v.object({
    refusals: v.array(
      v.object({
        code: v.picklist(REFUSAL_CODES),
        count: v.number(),
        last: v.pipe(v.string(), v.isoTimestamp()),
        tool: v.string(),
      }),
    ),
  }),
};
