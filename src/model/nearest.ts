export function nearest<Word extends string>(typed: string, words: readonly Word[]): Word | undefined {
  const wanted = normalised(typed);
  let best: Word | undefined;
  let fewest = allowedTypos(wanted) + 1;
  for (const word of words) {
    const candidate = normalised(word);
    if (Math.abs(candidate.length - wanted.length) >= fewest) continue;
    const typos = distance(wanted, candidate);
    if (typos < fewest) [best, fewest] = [word, typos];
  }
  return best ?? (wanted.length < 3 ? undefined : words.find((word) => normalised(word).startsWith(wanted)));
}

function normalised(word: string): string {
  return word
    .normalize('NFKC')
    .toLowerCase()
    .replaceAll(/[\s_-]/g, '');
}

function allowedTypos(word: string): number {
  if (word.length < 3) return 0;
  return word.length < 6 ? 1 : 2;
}

/** The Damerau-Levenshtein edit distance: how many letters are added, dropped, changed or swapped with a neighbour. */
function distance(a: string, b: string): number {
  let earlier: number[] = [];
  let previous = Array.from({ length: b.length + 1 }, (_, column) => column);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const swapped = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      row[j] = Math.min(
        cost(previous, j) + 1,
        cost(row, j - 1) + 1,
        cost(previous, j - 1) + (a[i - 1] === b[j - 1] ? 0 : 1),
        swapped ? cost(earlier, j - 2) + 1 : Infinity,
      );
    }
    [earlier, previous] = [previous, row];
  }
  return cost(previous, b.length);
}

function cost(row: readonly number[], column: number): number {
  return row[column] ?? Infinity;
}
