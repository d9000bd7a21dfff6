import * as v from 'valibot';
import { clientDetails } from './client.ts';
import { deepDetails } from './deep.ts';
import { pluginDetails } from './plugin.ts';
import { studioDetails } from './studio.ts';

/**
 * The `details` of every finding id. The types, the check on a pasted report and the JSON Schema all come from here.
 * What names the author's work goes under `folder`, `folders`, `project` or `projects`, which a public report masks.
 */
export const findingDetails = {
  ...studioDetails,
  ...clientDetails,
  ...pluginDetails,
  ...deepDetails,
  'check.crashed': v.object({ check: v.string(), error: v.string() }),
};
