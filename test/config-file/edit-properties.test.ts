import fc from 'fast-check';
import { parseTree } from 'jsonc-parser';
import { describe, expect, it } from 'vitest';
import { changeValues, setValue } from '../../src/config-file/edit.ts';
import { readConfig } from '../../src/config-file/read.ts';
import { JSONC, TOML, YAML } from '../../src/model/syntax.ts';
import { documents, entries, RUNS } from './documents.ts';

const PATH = ['mcp', 'ours'];

/** Serialises a value with sorted keys. We compare text, as `constructor` and `__proto__` keys mislead `toEqual`. */
const canonical = (value) =>
  JSON.stringify(value, (_, item) =>
    item?.constructor === Array || typeof item !== 'object'
      ? item
      : Object.fromEntries(Object.entries(item).toSorted(([a], [b]) => (a < b ? -1 : 1))),
  );
const withEntry = (value, ours) => canonical({ ...value, mcp: { ...value.mcp, ours } });
const notes = (text) => text.match(/note\d+; "\}\],/g) ?? [];

/** Whether `short` is `long` with characters left out, and none changed or moved. */
function isWithin(short, long) {
  let at = 0;
  return short.split('').every((character) => (at = long.indexOf(character, at) + 1) > 0);
}

describe.each([
  ['JSONC', JSONC],
  ['TOML', TOML],
  ['YAML', YAML],
])('in any %s document', (_, syntax) => {
  const read = (text) => readConfig(Buffer.from(text), syntax).value;
  const set = (text, value, path = PATH) => setValue(Buffer.from(text), syntax, path, value).toString();
  const remove = (text) => changeValues(Buffer.from(text), syntax, [{ path: PATH }]).toString();
  // Strips the ` {}` that our editor adds to an emptied YAML mapping to stop it from being read as null.
  const withoutBraces = (text) => (syntax === YAML ? text.replaceAll(' {}', '') : text);
  const without = documents(syntax.format, false);
  const holding = documents(syntax.format, true);

  it('reading gives the value that was written', () => {
    const property = fc.property(holding, ({ text, value }) => {
      expect(canonical(read(text))).toBe(canonical(value));
    });
    fc.assert(property, RUNS);
  });

  it('renaming an entry changes its key, and no other byte', () => {
    const unquoted = (text) => text.replaceAll(/(["']?)(?:ours|renamed)\1(?!\d)/g, 'KEY');
    const property = fc.property(holding, ({ text, value }) => {
      const { ours, ...others } = value.mcp;
      const changes = [
        { path: ['mcp', 'renamed'], value: ours },
        { path: PATH, renamedTo: 'renamed' },
      ];
      const after = changeValues(Buffer.from(text), syntax, changes).toString();
      expect(canonical(read(after))).toBe(canonical({ ...value, mcp: { ...others, renamed: ours } }));
      expect(unquoted(after)).toBe(unquoted(text));
    });
    fc.assert(property, { ...RUNS, numRuns: Math.ceil(RUNS.numRuns / 3) });
  });

  it('adding an entry only inserts, in the line ends of the file', () => {
    const property = fc.property(without, entries, ({ text, value }, entry) => {
      const after = set(text, entry);
      expect(canonical(read(after))).toBe(withEntry(value, entry));
      expect(isWithin(text, after)).toBe(true);
      expect(notes(after)).toEqual(notes(text));
      expect(after).not.toMatch(text.includes('\r') ? /(?<!\r)\n/ : /\r/);
    });
    fc.assert(property, RUNS);
  });

  it('adding and removing an entry beside another gives back the same bytes', () => {
    const hasNeighbour = without.filter(({ value }) => Object.keys(value.mcp ?? {}).length > 0);
    const property = fc.property(hasNeighbour, entries, ({ text }, entry) => {
      expect(remove(set(text, entry))).toBe(text);
    });
    fc.assert(property, RUNS);
  });

  it('replacing an entry gives what was meant, keeps all else, and changes nothing the second time', () => {
    const property = fc.property(holding, entries, ({ text, value }, entry) => {
      const after = set(text, entry);
      expect(canonical(read(after))).toBe(withEntry(value, entry));
      expect(isWithin(withoutBraces(remove(text)).replaceAll(/ours\d+; "\}\],|[\s#]/g, ''), after)).toBe(true);
      expect(notes(after)).toEqual(notes(text));
      expect(set(after, entry)).toBe(after);
    });
    fc.assert(property, RUNS);
  });

  it('changing one value of an entry changes its characters alone', () => {
    const property = fc.property(holding, ({ text, value }) => {
      const before = set(text, 'OLD', [...PATH, 'token']);
      expect(set(before, { ...value.mcp.ours, token: 'NEW' })).toBe(before.replace('OLD', 'NEW'));
    });
    fc.assert(property, RUNS);
  });

  it('removing an entry only deletes, and keeps every other comment', () => {
    const property = fc.property(holding, ({ text, value }) => {
      const after = remove(text);
      expect(canonical({ mcp: {}, ...read(after) })).toBe(withEntry(value, undefined));
      expect(isWithin(withoutBraces(after), text)).toBe(true);
      expect(notes(after)).toEqual(notes(text));
    });
    fc.assert(property, RUNS);
  });
});

describe('in any JSONC document, as another parser sees it', () => {
  function outsideEntry(text) {
    const errors = [];
    const root = parseTree(text.replace('\uFEFF', ' '), errors, { allowTrailingComma: true });
    const { offset, length } = PATH.reduce(
      (node, key) => node.children.find(({ children }) => children[0].value === key).children[1],
      root,
    );
    return { errors, before: text.slice(0, offset), after: text.slice(offset + length) };
  }

  it('replacing an entry leaves every byte before and after it', () => {
    const property = fc.property(documents('json', true), entries, ({ text }, entry) => {
      const after = setValue(Buffer.from(text), JSONC, PATH, entry).toString();
      expect(outsideEntry(after)).toEqual({ ...outsideEntry(text), errors: [] });
    });
    fc.assert(property, RUNS);
  });
});
