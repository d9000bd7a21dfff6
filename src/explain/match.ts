import { FINDING_IDS } from '../checks/finding.ts';
import { nearest } from '../model/nearest.ts';
import { isRefusalCode, REFUSAL_CODES } from '../model/of-studio/refusal.ts';
import { NOBODY_LISTENS } from './causes.ts';
import { everydayCauses, isIntermittent } from './everyday.ts';
import { NAMES } from './names.ts';
import { CONTEXT_FULL, MISLEADING_SIGNS, SURE_SIGNS, WEAK_SIGNS, type Misleading, type Sign } from './signs.ts';
import { FOLDER_CASES, HELP_TOPICS, needFor, type Topic } from './topic.ts';
import { containsPhrase, searchable, wordsOf, type Searchable } from './words.ts';

/** Input to the `explain` command that is longer than this is assumed to be pasted, so it is not checked for typos. */
const MAX_TYPED_LENGTH = 600;
/** Splits pasted text at tabs, quotes and words such as "says", to find a UI label as in `Studio says "Paused"`. */
const CELL_SEPARATOR = /[\r\n\t|·•"“”「」『』]| {2,}| [-–—] |\b(?:says|said|shows)\b|と(?:出|表示|言わ)|提示|显示/;
/**
 * Matches errors from other programs (npm, git, an agent app's login to its AI model) that resemble Studio's errors.
 * The `explain` command ignores such a line unless the line also mentions Studio or MCP.
 */
const UNRELATED_ERROR =
  /\bapi (?:error|key)\b|\brun \/login\b|\bauthentication_error\b|^\W{0,8}(?:npm (?:err|warn)|(?:ssh|psql|git|fatal): )|\bspawn (?:git|python)|\b(?:get|post|url)\W{1,3}https?:\/\/(?!localhost)[a-z][\w-]*\./;
/** Matches an agent app's ripgrep error. We skip that line, since the path in it may contain `narraleaf`. */
const RIPGREP_ERROR = /^\W{0,8}ripgrep not available\b/;
const MENTIONS_STUDIO = /narraleaf|studio|mcp|\bagent\b|proxy|127\.0\.0\.1/;
/** Matches the generic words, such as "failed", with which agent apps report that an MCP server does not work. */
const FAILED = /\b(?:fail(?:ed|ure)|error|offline|unreachable|not connected)\b/;
/** Matches the tool name, time and duration in a row pasted from Studio's log. Removing them leaves the status. */
const ROW_NOISE = /\b[a-z\d]+(?:_+[a-z\d]+)+\b|\b\d+:[\d:]+|\b[\d.]+ ?m?s\b|^(?:endpoint )?address\b/g;
/**
 * Some of Studio's error codes, such as `paused`, are also ordinary words. These patterns match a word only where it is
 * used as a code: in quotes, before a colon, and so on.
 */
const CODE_PLACES = [
  /(?<=(?:^|[:"'`([>⎿]|\berror)[ \t]{0,8})[a-z]+(?=:)/gm,
  /\b[a-z]+(?= in \d+ ?ms)/g,
  /(?<=["'`([])[a-z]+(?=["'`)\]])/g,
  /(?<=\b(?:code|refused|refused with)\W{1,4})[a-z]+/g,
  /(?<=\b(?:error|says|said|got)\W{1,4})[a-z]+(?=\W{0,4}$)/gm,
  // A lone English word in Japanese or Chinese text is probably an error code that the user copied.
  /(?<=^[^a-z]{0,40})[a-z]+(?=[^a-z]{0,40}$)/g,
];

/** These Studio errors quote the user's story text, which must not be mistaken for a second error message. */
const QUOTING_CODES: ReadonlySet<Topic> = new Set<Topic>([
  'check_failed',
  'not_found',
  'stale_revision',
  'invalid_args',
]);

export interface MatchedTopics {
  /** One group of possible causes per error in the user's text. An error that can cause another is listed first. */
  readonly groups: readonly (readonly Topic[])[];
  readonly alsoFits: readonly Topic[];
  /** True when the user's text matched no known error exactly, so that the causes are only a guess. */
  readonly approximate: boolean;
  readonly vague: boolean;
  readonly intermittent: boolean;
  readonly misleading: readonly { readonly misleading: Misleading; readonly topics: readonly Topic[] }[];
}

type Groups = MatchedTopics['groups'];

/** Finds the topics that explain an error or complaint. The result never quotes `input`, which may hold a token. */
export function matchTopics(input: string): MatchedTopics {
  const text = withoutUnrelatedErrors(searchable(input));
  const isTyped = text.folded.length <= MAX_TYPED_LENGTH;
  const exact = findExactly(text);
  const vague = WEAK_SIGNS.some((sign) => sign.vague && sign.topics === exact[0]);
  const mayGuess = exact.length === 0 ? !topicsOfMisspeltName(text) : vague;
  const everyday = isTyped && mayGuess ? everydayCauses(text.folded) : undefined;
  // Guess the cause from the user's own words if no known error matched. If only a vague error matched, such as
  // `Failed to connect`, prefer the guess, unless the guess is vague too.
  const guessed = everyday && (exact.length === 0 || !everyday.vague) ? everyday : undefined;
  let found = exact;
  if (guessed) found = [guessed.topics];
  else if (exact.length === 0 && isTyped) found = findDespiteTypos(text);
  const isBareFailure = found.length === 0 && text.folded.includes('narraleaf') && FAILED.test(text.folded);
  return {
    groups: isBareFailure ? [NOBODY_LISTENS] : found,
    alsoFits: guessed?.alsoFits ?? [],
    approximate: exact.length === 0 || guessed !== undefined,
    vague: vague || isBareFailure || Boolean(guessed?.vague),
    intermittent: isTyped && isIntermittent(text.folded),
    misleading: MISLEADING_SIGNS.filter((sign) => matchesSign(text, sign)),
  };
}

export function allTopics(): Topic[] {
  return [...REFUSAL_CODES, ...FOLDER_CASES, ...FINDING_IDS, ...HELP_TOPICS];
}

function withoutUnrelatedErrors(text: Searchable): Searchable {
  const lines = text.folded.split('\n');
  const isOurs = (line: string): boolean =>
    MENTIONS_STUDIO.test(line) || CONTEXT_FULL.test(line) || idsIn(line).length + codesIn(line).length > 0;
  const kept = lines.filter((line) => !RIPGREP_ERROR.test(line) && (!UNRELATED_ERROR.test(line) || isOurs(line)));
  return kept.length < lines.length ? searchable(kept.join('\n')) : text;
}

function findExactly(text: Searchable): Groups {
  const names = topicsByName();
  const named = names.get(text.squeezed);
  if (named) return [named];

  // Text that has ids such as `port.in-use` is a pasted `doctor` report. We then use only those ids, because the
  // report's sentences would match unrelated errors.
  const ids = idsIn(text.folded);
  if (ids.length > 0) return ids;
  const codes = codesIn(text.folded);
  if (codes.length > 0 && codes.flat().every((code) => QUOTING_CODES.has(code))) return codes;
  const found = [...SURE_SIGNS.filter((sign) => matchesSign(text, sign)).map(({ topics }) => topics), ...codes];
  if (found.length > 0) return [...new Map(found.map((group) => [group.join(), group])).values()];
  const weak = WEAK_SIGNS.find((sign) => matchesSign(text, sign));
  return weak ? [weak.topics] : labelsIn(text, names);
}

function topicsOfMisspeltName({ squeezed }: Searchable): readonly Topic[] | undefined {
  const names = topicsByName();
  // A number is never treated as a typo of another number, because HTTP 401 and 404 are different errors.
  return /^\d*$/.test(squeezed) ? undefined : names.get(correctTypo(squeezed, [...names.keys()]) ?? '');
}

function findDespiteTypos(text: Searchable): Groups {
  const named = topicsOfMisspeltName(text);
  if (named) return [named];

  const phrases = [...SURE_SIGNS, ...WEAK_SIGNS].flatMap((sign) =>
    sign.says.filter((each) => typeof each === 'string'),
  );
  const vocabulary = [...new Set(wordsOf(phrases.join(' ').toLowerCase()))];
  const corrected = text.folded
    .replaceAll(/[a-z_.-]{8,}/g, correctId)
    .replaceAll(/(?<![\w.-])[a-z]{4,}(?![\w-])/g, (word) => correctTypo(word, vocabulary) ?? word);
  return findExactly(searchable(corrected));
}

function correctId(word: string): string {
  return /[a-z][_.][a-z]/.test(word) ? (correctTypo(word, allTopics()) ?? word) : word;
}

/**
 * Returns the item of `words` that `typed` misspells. Only close matches count, since a wrong guess is worse than none:
 * for example, "use" must not match "SSE", and "available" must not match "unavailable".
 */
function correctTypo(typed: string, words: readonly string[]): string | undefined {
  const isAlike = (word: string): boolean =>
    typed.length >= Math.max(4, word.length * 0.8) && (typed.length >= 12 || word[0] === typed[0]);
  return nearest(typed, words.filter(isAlike));
}

function matchesSign(text: Searchable, sign: Sign): boolean {
  return sign.says.some((phrase) => containsPhrase(text, phrase));
}

function topicsByName(): Map<string, readonly Topic[]> {
  const ids = allTopics().map((topic) => [[topic], topic] as const);
  const entries = [...NAMES, ...ids].flatMap(([topics, ...labels]) =>
    labels.map((label) => [searchable(label).squeezed, topics] as const),
  );
  return new Map(entries);
}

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
  const cells = folded.split(CELL_SEPARATOR).filter((cell) => cell.length <= MAX_TYPED_LENGTH);
  return [...new Set(cells)].flatMap((cell) => {
    const label = wordsOf(cell.replaceAll(ROW_NOISE, '')).join('');
    const topics = /^\d*$/.test(label) ? undefined : names.get(label);
    return topics ? [topics] : [];
  });
}
