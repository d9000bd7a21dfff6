import * as v from 'valibot';
import { reportMessages } from '../../messages/support/report.ts';
import { FIX_NEEDS } from '../../model/edit.ts';
import { UserError } from '../../model/exit.ts';
import { isObject, jsonOf } from '../../model/json.ts';
import { LANGUAGES, type Language } from '../../model/language.ts';
import { STATUSES } from '../../model/status.ts';
import { HISTORY_COUNTS } from '../../model/of-studio/history.ts';
import { hideTokensIn, mapStrings } from '../mask/index.ts';
import { SCHEMA_VERSION } from '../output.ts';
import { readCompactLine } from './compact.ts';
import { isKnownProgram } from './program.ts';

/** The most findings that `doctor --from` accepts. A real report has far fewer, and a huge input would be slow. */
const MAX_FINDINGS = 2000;
const MAX_DEPTH = 12;
const MAX_TEXT_LENGTH = 1000;

/** Makes a saved report's field optional, and ignores an invalid value, which another release may have written. */
function ifValid<Schema extends v.GenericSchema>(
  schema: Schema,
): v.SchemaWithFallback<v.OptionalSchema<Schema, undefined>, undefined> {
  return v.fallback(v.optional(schema), undefined);
}

const name = v.pipe(v.string(), v.regex(/^[a-z][\w.-]{0,63}$/));
const time = v.pipe(
  v.string(),
  v.check((text) => !Number.isNaN(Date.parse(text))),
  v.transform((text) => new Date(text).toISOString()),
);
const count = v.optional(v.pipe(v.number(), v.safeInteger(), v.minValue(0)));
const savedSchema = v.object({
  schemaVersion: v.literal(SCHEMA_VERSION),
  generatedAt: ifValid(time),
  partial: ifValid(v.picklist(['shortened', 'cut'])),
  environment: v.object({
    cli: v.string(),
    node: v.string(),
    os: v.string(),
    studio: ifValid(v.string()),
    language: ifValid(v.picklist(LANGUAGES)),
    install: ifValid(v.picklist(['executable', 'npm'])),
    // `program` becomes the first word of the commands that we suggest. Anyone can write a report, so we accept only
    // this program's own names. Otherwise a forged report could make us suggest a harmful command.
    program: ifValid(v.pipe(v.string(), v.check(isKnownProgram))),
    apps: ifValid(v.record(name, v.string())),
    history: ifValid(v.object({ since: time, ...v.entriesFromList(HISTORY_COUNTS, count) })),
  }),
  findings: v.pipe(
    v.array(
      v.object({
        id: name,
        status: v.picklist(STATUSES),
        clients: v.optional(v.array(name)),
        scope: v.optional(name),
        file: v.optional(v.string()),
        details: v.optional(v.record(v.string(), v.unknown()), {}),
        summary: v.optional(v.string()),
        fixable: v.optional(v.boolean(), false),
        fixNeeds: ifValid(v.picklist(FIX_NEEDS)),
      }),
    ),
    v.maxLength(MAX_FINDINGS),
  ),
});

export function parseSaved(language: Language, text: string): v.InferOutput<typeof savedSchema> {
  const say = reportMessages[language];
  const damaged = new UserError('report-damaged', say.savedDamaged);
  const notAReport = new UserError('not-a-report', say.notAReport);
  const found: unknown = readJson(text) ?? readCompactLine(text);
  if (found === 'damaged') throw damaged;
  if (!isObject(found)) {
    throw /"findings"|narraleaf doctor \d|narraleaf-report/.test(text) ? damaged : notAReport;
  }
  if (Number(found['schemaVersion']) > SCHEMA_VERSION) throw new UserError('report-newer', say.savedNewer);
  if (!('environment' in found)) throw notAReport;
  if (isDeeperThan(MAX_DEPTH, found)) throw damaged;
  const withoutTokens = mapStrings(found, (each) => hideTokensIn(shortened(each)));
  const result = v.safeParse(savedSchema, withoutTokens);
  if (!result.success) throw damaged;
  return result.output;
}

function readJson(text: string): unknown {
  const unquoted = text.replaceAll(/^[> \t]+/gm, '').replaceAll(/[\r\n]/g, '');
  const start = unquoted.search(/\{\s*"/);
  const value = jsonOf(unquoted.slice(start, unquoted.lastIndexOf('}') + 1));
  return isObject(value) && 'schemaVersion' in value ? value : undefined;
}

function isDeeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((each) => isDeeperThan(levels - 1, each));
}

/** Shortens a long string at a space. A cut inside a word could leave half a token, which masking would miss. */
function shortened(text: string): string {
  return text.length > MAX_TEXT_LENGTH ? `${text.slice(0, text.lastIndexOf(' ', MAX_TEXT_LENGTH) + 1)}...` : text;
}
