import * as v from 'valibot';
import { TOML, type Syntax } from '../../../../model/syntax.ts';
import { pathsOf } from '../../../../platform/paths.ts';
import { STRINGS, TABLE } from '../../../reading/dialect.ts';
import type { Reader } from '../../../reading/reader.ts';
import { joinedListAt } from '../../../settings/layers.ts';
import { activeExtensions } from './extensions.ts';
import { adminDir, settingsOf, userPath } from './settings.ts';

const POLICY_SYNTAX: Syntax = { ...TOML, bom: false, invalidUtf8: true };
const NAMES = v.union([v.string(), STRINGS]);
const POLICY = v.object({
  toolName: NAMES,
  mcpName: v.optional(v.string()),
  decision: v.picklist(['allow', 'deny', 'ask_user']),
  priority: v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(999)),
  modes: v.optional(v.array(v.picklist(['default', 'autoEdit', 'yolo', 'plan']))),
  interactive: v.optional(v.boolean()),
  subagent: v.optional(v.string()),
  toolAnnotations: v.optional(TABLE),
  argsPattern: v.optional(v.string()),
  commandPrefix: v.optional(NAMES),
  commandRegex: v.optional(v.string()),
});

/** Gemini CLI ranks policy files by who supplied them. Any rule of a higher tier beats every rule of a lower tier. */
export const TIERS = { extension: 2, user: 4, admin: 5 };

export type Policy = v.InferOutput<typeof POLICY> & { readonly file: string; readonly tier: number };

/**
 * Reads the Gemini CLI policy rules that apply to an interactive session in the default mode. Like Gemini CLI, we
 * ignore a project's own policy files, and any file that has an invalid rule.
 */
export function policiesOf(reader: Reader, folder?: string): Policy[] {
  const { host } = reader;
  const paths = pathsOf(host);
  const listed = (key: string): string[] =>
    joinedListAt(settingsOf(reader, folder), [key]).map((path) =>
      paths.resolve(
        folder ?? host.cwd,
        path.replace(/^~(?=[/\\]|$)/, () => host.home),
      ),
    );
  const read = (tier: number, places: readonly string[]): Policy[] =>
    places
      .flatMap((place) => [place, ...host.files.list(place).map((name) => paths.join(place, name))])
      .filter((file) => file.endsWith('.toml'))
      .flatMap((file) => {
        const rules = v.safeParse(v.array(POLICY), reader.settings(file, POLICY_SYNTAX).rule);
        return rules.success ? rules.output.map((rule) => ({ ...rule, file, tier })) : [];
      });

  const own = listed('policyPaths');
  const ofExtensions = activeExtensions(reader, folder).map(({ dir }) => paths.join(dir, 'policies'));
  return [
    ...read(TIERS.admin, [paths.join(adminDir(host), 'policies'), ...listed('adminPolicyPaths')]),
    ...read(TIERS.user, own.length > 0 ? own : [userPath(host, 'policies')]),
    ...read(TIERS.extension, ofExtensions).filter(({ decision }) => decision !== 'allow'),
  ].filter(
    ({ modes = [], interactive, subagent }) =>
      (modes.length === 0 || modes.includes('default')) && interactive !== false && subagent === undefined,
  );
}
