import fc from 'fast-check';

/** `usual`, `odds` times as often as one of `others`. A scenario has many parts, and one fault hides all the rest. */
export function mostly(usual, others, odds) {
  const arbitraryOf = (value) => (value instanceof fc.Arbitrary ? value : fc.constant(value));
  return fc.oneof(
    { arbitrary: arbitraryOf(usual), weight: odds },
    { arbitrary: fc.oneof(...others.map(arbitraryOf)), weight: 1 },
  );
}
