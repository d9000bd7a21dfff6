import fc from 'fast-check';

/**
 * Picks `usual` or one of `others`, with odds of `odds` to 1. Faulty values have to be rare, because a generated config
 * has many parts and one faulty part hides the rest.
 */
export function mostly(usual, others, odds) {
  const arbitraryOf = (value) => (value instanceof fc.Arbitrary ? value : fc.constant(value));
  return fc.oneof(
    { arbitrary: arbitraryOf(usual), weight: odds },
    { arbitrary: fc.oneof(...others.map(arbitraryOf)), weight: 1 },
  );
}
