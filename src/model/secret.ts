export const HIDDEN = '<hidden>';
/** Shorter values would match ordinary words, and are no use as a credential. */
const SHORTEST_SCRUBBED = 8;

/** A value that must not be shown. Every way of turning it into text gives a placeholder, except `reveal`. */
export class Secret {
  static readonly #known = new Set<string>();
  readonly #value: string;

  constructor(value: string) {
    this.#value = value;
    if (value.length >= SHORTEST_SCRUBBED) Secret.#known.add(value);
  }

  /** Hides every secret met so far, wherever it turns up: a token can be pasted into a path or a server's name. */
  static scrub(text: string): string {
    const longestFirst = [...Secret.#known].sort((a, b) => b.length - a.length);
    return longestFirst.reduce((result, secret) => result.replaceAll(secret, HIDDEN), text);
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
