import { toJsonSchema } from '@valibot/to-json-schema';
import { definitionOf } from '../../src/checks/finding.ts';
import { explanations } from '../../src/explain/explanations.ts';
import { allTopics } from '../../src/explain/match.ts';
import { kindOf, needFor } from '../../src/explain/topic.ts';
import { LANGUAGES } from '../../src/model/language.ts';
import { code, page, prose, table } from './markdown.js';

/**
 * @import { JsonSchema } from '@valibot/to-json-schema'
 * @import { FindingId } from '../../src/checks/finding.ts'
 * @import { Status } from '../../src/model/status.ts'
 * @import { Need } from '../../src/model/of-studio/refusal.ts'
 * @import { Topic } from '../../src/explain/topic.ts'
 */

/** @type {Record<Status, [mark: string, meaning: string]>} */
const STATUSES = {
  fail: ['✖', 'Keeps an agent from connecting or working'],
  warn: ['!', 'Works, but with a limit or a risk'],
  note: ['i', 'Worth knowing'],
  skipped: ['?', 'Could not be checked, and says why'],
  ok: ['✔', 'Seen to be right'],
};

/** @type {Record<Need, string>} */
const NEEDS = { author: 'Yes', 'if-repeated': 'If it repeats', nobody: 'No' };

/** @param {string} args */
const cli = (args) => code(`narraleaf ${args}`);

export function findingsPage() {
  const [findings = [], refusals = [], folders = [], help = []] = ['finding', 'refusal', 'folder', 'help'].map((kind) =>
    allTopics().filter((topic) => kindOf(topic) === kind),
  );
  const areas = [...new Set(findings.map(areaOf))];
  const labels = LANGUAGES.map((language) => explanations(language, cli));
  return page('Findings and refusal codes', 'the .text.ts files in src/', [
    '`narraleaf explain ID` gives any of these texts in English, Japanese or Chinese, with how things stand on that computer.',
    `Go to: ${[...areas.map((area) => `[${area}](#${area})`), '[refusal codes](#refusal-codes)', '[folder cases](#folder-cases)', '[other questions](#other-questions)'].join(' · ')}`,
    '## Findings',
    'A report shows the id in brackets. One id can come with different statuses: a fault in an entry that is not in use is only a warning.',
    table(
      ['Status', 'Mark', 'Means'],
      Object.entries(STATUSES).map(([status, row]) => [code(status), ...row]),
    ),
    "_Details_ are the fields of the finding's `details` in [JSON](json.md), `--verbose` and the [ASCII line](support.md#the-ascii-line). One with `?` may be absent.",
    ...areas.flatMap((area) => [`### ${area}`, list(findings.filter((id) => areaOf(id) === area))]),
    '## Refusal codes',
    "Studio refuses a connected agent's call with one of these. The labels are those in Studio's Agent log.",
    table(
      ['Code', 'English', '日本語', '中文', 'Needs the author'],
      refusals.map((id) => [code(id), ...labels.map((texts) => texts[id].title), NEEDS[needFor(id)]]),
    ),
    list(refusals),
    '## Folder cases',
    "The ways in which an agent's request for a folder can end without the folder. The rule is in [refusals.md](refusals.md).",
    list(folders),
    '## Other questions',
    '`explain` also answers these, which no check can.',
    list(help),
  ]);
}

/** @param {Topic} id */
function areaOf(id) {
  return id.slice(0, id.indexOf('.'));
}

/** @param {Topic[]} topics */
function list(topics) {
  const texts = explanations('en', cli);
  const items = topics.flatMap((id) => {
    const { title, meaning, action } = texts[id];
    const details =
      kindOf(id) === 'finding' && fieldsOf(toJsonSchema(definitionOf(/** @type {FindingId} */ (id)).details));
    return [
      `- **${code(id)}** ${title}. ${prose(meaning)}`,
      `  - _Next:_ ${prose(action.replaceAll(/\.?\n/g, '. '))}`,
      ...(details ? [`  - _Details:_ ${details}`] : []),
    ];
  });
  return items.join('\n');
}

/**
 * @param {JsonSchema} schema
 * @returns {string}
 */
function fieldsOf({ properties = {}, required = [] }) {
  const fields = Object.entries(properties).map(
    ([name, field]) =>
      `${code(required.includes(name) ? name : `${name}?`)} ${typeOf(/** @type {JsonSchema} */ (field))}`,
  );
  return fields.join(', ');
}

/**
 * @param {JsonSchema} schema
 * @returns {string}
 */
function typeOf(schema) {
  if (schema.enum) return `(${schema.enum.map(String).join(' | ')})`;
  if (schema.type === 'array') return `list of ${typeOf(/** @type {JsonSchema} */ (schema.items))}`;
  return schema.type === 'object' ? `{${fieldsOf(schema)}}` : String(schema.type);
}
