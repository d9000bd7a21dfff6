import { FINDING_IDS } from '../checks/finding.ts';
import { nearest } from '../model/nearest.ts';
import { isRefusalCode, REFUSAL_CODES } from '../model/of-studio/refusal.ts';
import { NOBODY_LISTENS } from './causes.ts';
import { everydayCauses, isIntermittent } from './everyday.ts';
import { NAMES } from './names.ts';
import { MISLEADING_SIGNS, SURE_SIGNS, WEAK_SIGNS, type Misleading, type Sign } from './signs.ts';
import { FOLDER_CASES, needFor, type Topic } from './topic.ts';
import { says, searchable, wordsOf, type Searchable } from './words.ts';

/** Longer text was pasted, not typed, and has no typos. */
const LONGEST_TYPED = 600;
/** A row of the Agent log, or a quotation, falls apart at these. */
const CELL_EDGE = /[\r\n\t|·•"“”「」『』]| {2,}| [-–—] |\b(?:says|said|shows)\b|と(?:出|表示|言わ)|提示|显示/;
/**
 * Other programs fail in the same words, and so does an agent's login to its own model, which the author really must
 * renew. Such a line is passed over, unless it also names something of ours.
 */
const ELSEWHERE =
  /\bapi (?:error|key)\b|\brun \/login\b|\bauthentication_error\b|^\W{0,8}(?:npm (?:err|warn)|(?:ssh|psql|git|fatal): )|\bspawn (?:git|python)|\b(?:get|post|url)\W{1,3}https?:\/\/(?!localhost)[a-z][\w-]*\./;
/** A client cannot start a tool of its own. The path in that line may hold any word. */
const OWN_TOOL = /^\W{0,8}ripgrep not available\b/;
const OURS = /narraleaf|studio|mcp|\bagent\b|proxy|127\.0\.0\.1/;
/** How any client says that a server of ours does not work. */
const FAILED = /\b(?:fail(?:ed|ure)|error|offline|unreachable|not connected)\b/;
/** What stands beside a label in such a row: a tool's name, a time, a duration. */
const ROW_NOISE = /\b[a-z\d]+(?:_+[a-z\d]+)+\b|\b\d+:[\d:]+|\b[\d.]+ ?m?s\b|^(?:endpoint )?address\b/g;
/** A code that is also an everyday word counts only where Studio, its log or a quotation puts a code. */
const CODE_PLACES = [
  /(?<=(?:^|[:"'`([>⎿]|\berror)[ \t]{0,8})[a-z]+(?=:)/gm,
  /\b[a-z]+(?= in \d+ ?ms)/g,
  /(?<=["'`([])[a-z]+(?=["'`)\]])/g,
  /(?<=\b(?:code|refused|refused with)\W{1,4})[a-z]+/g,
  /(?<=\b(?:error|says|said|got)\W{1,4})[a-z]+(?=\W{0,4}$)/gm,
  // The only English word in a Japanese or Chinese question.
  /(?<=^[^a-z]{0,40})[a-z]+(?=[^a-z]{0,40}$)/g,
];

/** Their messages quote the story, in which anything may be said. */
const QUOTING_CODES: ReadonlySet<Topic> = new Set<Topic>([
  'check_failed',
  'not_found',
  'stale_revision',
  'invalid_args',
]);

export interface Reading {
  /** One group for each thing found, the real cause first. A group holds the causes that its words leave open. */
  readonly groups: readonly (readonly Topic[])[];
  /** It was found only by allowing for typos, or in the author's own words. */
  readonly approximate: boolean;
  /** The words say only that it failed. */
  readonly vague: boolean;
  /** The author says that it fails only at times. */
  readonly intermittent: boolean;
  readonly misleading: readonly { readonly misleading: Misleading; readonly topics: readonly Topic[] }[];
}

type Groups = Reading['groups'];

/** Finds what a code, an id, a label or a whole pasted error is about. No part of the text is in the answer. */
export function matchTopics(input: string): Reading {
  const text = withoutOthersErrors(searchable(input));
  const isTyped = text.folded.length <= LONGEST_TYPED;
  const exact = find(text);
  const vague = WEAK_SIGNS.some((sign) => sign.vague && sign.topics === exact[0]);
  const mayGuess = exact.length === 0 ? !misspeltName(text) : vague;
  const everyday = isTyped && mayGuess ? everydayCauses(text.folded) : undefined;
  // Beside a bare "cannot connect", the author's own words may say why.
  const guessed = everyday && (exact.length === 0 || !everyday.vague) ? everyday : undefined;
  const found = guessed ? [guessed.topics] : exact.length === 0 && isTyped ? findDespiteTypos(text) : exact;
  const isBareFailure = found.length === 0 && text.folded.includes('narraleaf') && FAILED.test(text.folded);
  return {
    groups: isBareFailure ? [NOBODY_LISTENS] : found,
    approximate: exact.length === 0 || guessed !== undefined,
    vague: vague || isBareFailure || Boolean(guessed?.vague),
    intermittent: isTyped && isIntermittent(text.folded),
    misleading: MISLEADING_SIGNS.filter((sign) => shows(text, sign)),
  };
}

export function allTopics(): Topic[] {
  return [...REFUSAL_CODES, ...FOLDER_CASES, ...FINDING_IDS];
}

function withoutOthersErrors(text: Searchable): Searchable {
  const lines = text.folded.split('\n');
  const isOurs = (line: string): boolean => OURS.test(line) || idsIn(line).length + codesIn(line).length > 0;
  const kept = lines.filter((line) => !OWN_TOOL.test(line) && (!ELSEWHERE.test(line) || isOurs(line)));
  return kept.length < lines.length ? searchable(kept.join('\n')) : text;
}

function find(text: Searchable): Groups {
  const names = namedTopics();
  const named = names.get(text.squeezed);
  if (named) return [named];

  // A pasted report has named its causes already, and its advice would only match more.
  const ids = idsIn(text.folded);
  if (ids.length > 0) return ids;
  const codes = codesIn(text.folded);
  if (codes.length > 0 && codes.flat().every((code) => QUOTING_CODES.has(code))) return codes;
  const found = [...SURE_SIGNS.filter((sign) => shows(text, sign)).map(({ topics }) => topics), ...codes];
  if (found.length > 0) return [...new Map(found.map((group) => [group.join(), group])).values()];
  const weak = WEAK_SIGNS.find((sign) => shows(text, sign));
  return weak ? [weak.topics] : labelsIn(text, names);
}

function misspeltName({ squeezed }: Searchable): readonly Topic[] | undefined {
  const names = namedTopics();
  // A number that differs by one digit is another number.
  return /^\d*$/.test(squeezed) ? undefined : names.get(meant(squeezed, [...names.keys()]) ?? '');
}

function findDespiteTypos(text: Searchable): Groups {
  const named = misspeltName(text);
  if (named) return [named];

  const phrases = [...SURE_SIGNS, ...WEAK_SIGNS].flatMap((sign) =>
    sign.says.filter((each) => typeof each === 'string'),
  );
  const vocabulary = [...new Set(wordsOf(phrases.join(' ').toLowerCase()))];
  const mended = text.folded.replaceAll(/[a-z_.-]{8,}/g, mendId);
  return find(
    searchable(mended.replaceAll(/(?<![\w.-])[a-z]{4,}(?![\w-])/g, (word) => meant(word, vocabulary) ?? word)),
  );
}

function mendId(word: string): string {
  return /[a-z][_.][a-z]/.test(word) ? (meant(word, allTopics()) ?? word) : word;
}

/**
 * Short words lie close to one another, and a wrong answer is worse than none: `use` is not `SSE`, `available` is not
 * `unavailable`, and `project` is not the start of `Project frozen`.
 */
function meant(typed: string, words: readonly string[]): string | undefined {
  const isAlike = (word: string): boolean =>
    typed.length >= Math.max(4, word.length * 0.8) && (typed.length >= 12 || word[0] === typed[0]);
  return nearest(typed, words.filter(isAlike));
}

function shows(text: Searchable, sign: Sign): boolean {
  return sign.says.some((phrase) => says(text, phrase));
}

function namedTopics(): Map<string, readonly Topic[]> {
  const ids = allTopics().map((topic) => [[topic], topic] as const);
  const entries = [...NAMES, ...ids].flatMap(([topics, ...labels]) =>
    labels.map((label) => [searchable(label).squeezed, topics] as const),
  );
  return new Map(entries);
}

/** The ids in a pasted report, in its own order, but with the good news last. */
function idsIn(folded: string): Groups {
  const topics = allTopics();
  const words = new Set(folded.match(/(?<![a-z])[a-z]{1,12}\.[a-z]+(?:-[a-z]+){0,4}/g));
  const ids = [...words].flatMap((word) => topics.filter((topic) => topic === word));
  const isGood = (id: Topic): number => Number(needFor(id) === 'nobody');
  return ids.sort((a, b) => isGood(a) - isGood(b)).map((id) => [id]);
}

function codesIn(folded: string): Groups {
  const joined = (folded.match(/[a-z_]+/g) ?? []).filter((word) => word.includes('_'));
  const placed = CODE_PLACES.flatMap((place) => folded.match(place) ?? []);
  return [...new Set([...joined, ...placed])].filter(isRefusalCode).map((code) => [code]);
}

function labelsIn({ folded }: Searchable, names: ReadonlyMap<string, readonly Topic[]>): Groups {
  const cells = folded.split(CELL_EDGE).filter((cell) => cell.length <= LONGEST_TYPED);
  return [...new Set(cells)].flatMap((cell) => {
    const label = wordsOf(cell.replaceAll(ROW_NOISE, '')).join('');
    const topics = /^\d*$/.test(label) ? undefined : names.get(label);
    return topics ? [topics] : [];
  });
}
