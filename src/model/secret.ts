export const HIDDEN = '<hidden>';
/** Shorter values would match ordinary words, and are no use as a credential. */
const SHORTEST = 16;
const FEW = 8;
const LONG_WORD = new RegExp(String.raw`[\w+=-]{${SHORTEST},}`, 'g');
/** Digits among letters, a long number, or more capitals than a name in camel case has. */
const NOT_WORDS = /\d[a-zA-Z]|[a-z]\d|\d{6}|[A-Z]{2}[a-z]|(?:[A-Z][a-z_-]+){7}/;

/** A value that must not be shown. Every way of turning it into text gives a placeholder, except `reveal`. */
export class Secret {
  readonly #value: string;

  constructor(value: string) {
    this.#value = value;
  }

  reveal(): string {
    return this.#value;
  }

  toString(): string {
    return HIDDEN;
  }

  toJSON(): string {
    return HIDDEN;
  }
}

/** The secrets that one run has met. They are hidden wherever they turn up: a token can be pasted into a path. */
export class KnownSecrets {
  readonly #values = new Set<string>();
  /** The lengths of the values, longest first, by how they start. So a text is read once, however many there are. */
  readonly #lengths = new Map<string, number[]>();

  add(secret: Secret): void {
    const value = secret.reveal();
    if (value.length < SHORTEST) return;
    const start = value.slice(0, SHORTEST);
    const lengths = new Set(this.#lengths.get(start)).add(value.length);
    this.#values.add(value);
    this.#lengths.set(
      start,
      [...lengths].sort((a, b) => b - a),
    );
  }

  /** A header may hold any text, such as `narraleaf`. Only its parts that cannot be words are added. */
  addFromHeader(header: Secret): void {
    for (const word of header.reveal().match(LONG_WORD) ?? []) {
      if (NOT_WORDS.test(word)) this.add(new Secret(word));
    }
  }

  scrub(text: string): string {
    if (this.#isClear(text)) return text;
    let result = '';
    let copied = 0;
    for (let at = 0; at + SHORTEST <= text.length; at++) {
      const lengths = this.#lengths.get(text.slice(at, at + SHORTEST));
      const length = lengths?.find((each) => this.#values.has(text.slice(at, at + each)));
      if (length === undefined) continue;
      // Two secrets that overlap become one placeholder.
      if (at >= copied) result += text.slice(copied, at) + HIDDEN;
      copied = Math.max(copied, at + length);
    }
    return result + text.slice(copied);
  }

  /** Most runs meet a token or two, and searching for each of a few is far quicker than looking up every position. */
  #isClear(text: string): boolean {
    if (text.length < SHORTEST) return true;
    return this.#lengths.size <= FEW && ![...this.#lengths.keys()].some((start) => text.includes(start));
  }
}
