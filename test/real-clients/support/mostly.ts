import fc from 'fast-check';

/**
 * A fast-check generator that favours `usual` over `others` by `odds` to 1. It is used to keep faulty values rare,
 * because one fault in a generated config would hide the effect of all its other settings.
 */
export function mostly(usual, others, odds) {
  const arbitraryOf = (value) => (value instanceof fc.Arbitrary ? value : fc.constant(value));
  return fc.oneof(
    { arbitrary: arbitraryOf(usual), weight: odds },
    { arbitrary: fc.oneof(...others.map(arbitraryOf)), weight: 1 },
  );
}
