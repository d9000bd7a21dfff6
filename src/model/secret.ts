export const HIDDEN = '<hidden>';
/** A secret shorter than this is not redacted, since it could match ordinary words and is no real credential. */
const MIN_SECRET_LENGTH = 16;
const LONG_WORD = new RegExp(String.raw`[\w+=-]{${MIN_SECRET_LENGTH},}`, 'g');
/** Matches text that looks random: digits among letters, a long number, or more capitals than camel case has. */
const LOOKS_RANDOM = /\d[a-zA-Z]|[a-z]\d|\d{6}|[A-Z]{2}[a-z]|(?:[A-Z][a-z_-]+){7}/;

/** Wraps a token so that it cannot be printed by accident: as a string or in JSON it becomes `<hidden>`. */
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

/** The secrets that this process has read. All output is scrubbed of them, as a token can even end up in a path. */
export class KnownSecrets {
  readonly #values = new Set<string>();
  /**
   * Maps the first characters of each secret to the lengths of the secrets that start that way, longest first. This
   * lets `scrub` find all secrets in one pass over a text.
   */
  readonly #lengths = new Map<string, number[]>();

  add(secret: Secret): void {
    const value = secret.reveal();
    if (value.length < MIN_SECRET_LENGTH) return;
    const start = value.slice(0, MIN_SECRET_LENGTH);
    const lengths = new Set(this.#lengths.get(start)).add(value.length);
    const longestFirst = [...lengths].sort((a, b) => b - a);
    this.#values.add(value);
    this.#lengths.set(start, longestFirst);
  }

  /** Registers the random-looking parts of an HTTP header's value as secrets, leaving ordinary words unredacted. */
  addFromHeader(header: Secret): void {
    for (const word of header.reveal().match(LONG_WORD) ?? []) {
      if (LOOKS_RANDOM.test(word)) this.add(new Secret(word));
    }
  }

  scrub(text: string): string {
    let result = '';
    let copied = 0;
    for (let at = 0; at + MIN_SECRET_LENGTH <= text.length; at++) {
      const lengths = this.#lengths.get(text.slice(at, at + MIN_SECRET_LENGTH));
      const length = lengths?.find((each) => this.#values.has(text.slice(at, at + each)));
      if (length === undefined) continue;
      // If two secrets overlap in the text, write only one `<hidden>` for both.
      if (at >= copied) result += text.slice(copied, at) + HIDDEN;
      copied = Math.max(copied, at + length);
    }
    return result + text.slice(copied);
  }
}
