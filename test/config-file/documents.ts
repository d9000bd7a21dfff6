import fc from 'fast-check';

/** Options for fast-check. The environment variables FUZZ_SEED and FUZZ_RUNS set the seed and the number of runs. */
export const RUNS = { seed: Number(process.env.FUZZ_SEED ?? 20_261), numRuns: Number(process.env.FUZZ_RUNS ?? 300) };

const pick = fc.constantFrom;
const text = fc.string({ unit: pick(...Array.from('ab /*#\\"\'{}[],:=\n\t作，“”　😀')), maxLength: 6 });
const key = pick('a', 'b', 'url', 'env', 'x.y', '作者', '', '__proto__', 'constructor');
const scalar = fc.oneof(text, fc.integer(), fc.boolean(), pick(1.5, 1e21));
const objectOf = (value) =>
  fc.uniqueArray(fc.tuple(key, value), { selector: ([name]) => name, maxLength: 3 }).map(Object.fromEntries);
const valueOf = (depth) =>
  depth === 0 ? scalar : fc.oneof(scalar, fc.array(valueOf(depth - 1), { maxLength: 2 }), objectOf(valueOf(depth - 1)));

export const entries = objectOf(valueOf(2));

/** Generates config objects with random members. With `hasEntry`, each also has the entry under test at `mcp.ours`. */
function configs(hasEntry) {
  const among = (name, value) =>
    fc.tuple(entries, value, entries).map(([before, own, after]) => ({ ...before, [name]: own, ...after }));
  return hasEntry ? among('mcp', among('ours', entries)) : fc.oneof(entries, among('mcp', entries));
}

/**
 * A fast-check generator for random formatting choices, such as LF or CRLF. Each generated value is a factory for a
 * `choose(...options)` function, which returns one of its arguments.
 */
const choosers = fc.array(fc.nat(59), { minLength: 60, maxLength: 60 }).map((numbers) => () => {
  let turn = 0;
  return (...options) => options[numbers[turn++ % numbers.length] % options.length];
});

/**
 * Generates JSONC, TOML or YAML config files with random formatting. Each comment in a file is numbered: `ours3` inside
 * the entry at `mcp.ours`, and `note3` elsewhere.
 */
export function documents(format, hasEntry) {
  return fc.tuple(configs(hasEntry), choosers).map(([value, makeChooser]) => {
    const choose = makeChooser();
    let count = 0;
    const comment = (path) => `${path[0] === 'mcp' && path[1] === 'ours' ? 'ours' : 'note'}${count++}; "}],`;
    const body = { json: writeJsonc, toml: writeToml, yaml: writeYaml }[format](value, choose, comment);
    return { value, text: choose('', '', '\uFEFF') + body.replaceAll('\n', choose('\n', '\r\n')) };
  });
}

const isTable = (value) => typeof value === 'object' && !Array.isArray(value);

function writeJsonc(root, choose, comment) {
  const gap = (path) => choose('', '', ' ', '\n  ', '\n\t', ` /* ${comment(path)} */`, ` // ${comment(path)}\n`);
  const write = (value, path) => {
    if (typeof value !== 'object') return JSON.stringify(value);
    const items = Object.entries(value).map(([name, item]) => {
      const inner = [...path, name];
      const label = isTable(value) ? `${JSON.stringify(name)}${gap(inner)}:${gap(inner)}` : '';
      return gap(path) + label + write(item, inner) + gap(path);
    });
    const inside = items.join(',') + (items.length > 0 ? choose('', ',') : '') + gap(path);
    return isTable(value) ? `{${inside}}` : `[${inside}]`;
  };
  return gap([]) + write(root, []) + gap([]);
}

function writeToml(root, choose, comment) {
  const name = (part) => (/^\w+$/.test(part) ? choose(part, part, `"${part}"`, `'${part}'`) : `"${part}"`);
  const dotted = (path) => path.map(name).join(choose('.', '.', ' . '));
  const gap = (path) => choose('', ' ', ' ', '\n  ', ` # ${comment(path)}\n`);
  const lineEnd = (path) => choose('\n', '\n', '\n\n', ` # ${comment(path)}\n`, `\n# ${comment(path)}\n`);

  const pairs = (keys, value, path) =>
    isTable(value) && Object.keys(value).length > 0 && choose(true, false)
      ? Object.entries(value).flatMap(([part, item]) => pairs([...keys, part], item, [...path, part]))
      : [dotted(keys) + choose(' = ', '=') + inline(value, path)];

  const inline = (value, path) => {
    if (typeof value !== 'object') return JSON.stringify(value);
    const items = isTable(value)
      ? Object.entries(value).flatMap(([part, item]) => pairs([part], item, [...path, part]))
      : value.map((item) => inline(item, path));
    const inside =
      items.map((item) => gap(path) + item + gap(path)).join(',') + (items.length > 0 ? choose('', ',') : '');
    return isTable(value) ? `{${inside}}` : `[${inside}]`;
  };

  const section = (table, path) => {
    const below = Object.entries(table).filter(([, value]) => isTable(value) && choose(true, true, false));
    const own = Object.entries(table)
      .filter(([part]) => !below.some(([other]) => other === part))
      .flatMap(([part, value]) => pairs([part], value, [...path, part]));
    const isImplied = path.length === 0 || (own.length === 0 && below.length > 0 && choose(true, false));
    const rows = [...(isImplied ? [] : [`[${dotted(path)}]`]), ...own];
    const head = rows.map((row) => choose('', '  ') + row + lineEnd(path)).join('');
    const rest = below.map(([part, value]) => section(value, [...path, part])).join('');
    return path.length === 0 ? head + rest : choose(head + rest, head + rest, rest + head);
  };
  const body = section(root, []);
  return choose(body, body.trimEnd());
}

/** Writes YAML in random block and flow style. Anchors and aliases never touch the entry under test, `mcp.ours`. */
function writeYaml(root, choose, comment) {
  const anchors = new Map();
  const name = (part) => (/^\w+$/.test(part) ? choose(part, part, `"${part}"`, `'${part}'`) : `"${part}"`);
  const tail = (path) => choose('', '', '', ` # ${comment(path)}`);
  const isOffTheWay = ([first, second = 'ours']) => first !== 'mcp' || second !== 'ours';

  /**
   * Renders a YAML value, at random either plain, with an anchor (`&n1`), or as an alias (`*n1`) of an equal earlier
   * value. `write(prefix)` renders the value itself, where `prefix` is the anchor or an empty string.
   */
  const shared = (value, path, write) => {
    const key = JSON.stringify(value);
    if (!isOffTheWay(path)) return write('');
    if (anchors.has(key) && choose(true, false)) return ` *${anchors.get(key)} `;
    if (anchors.has(key) || choose(true, true, false)) return write('');
    const anchor = `n${comment([]).match(/\d+/)[0]}`;
    const written = write(` &${anchor}`);
    anchors.set(key, anchor);
    return written;
  };

  const scalarText = (value) => {
    if (typeof value !== 'string' || /[\n\t]/.test(value)) return JSON.stringify(value);
    return choose(
      JSON.stringify(value),
      `'${value.replaceAll("'", "''")}'`,
      /^[ab作]+$/.test(value) ? value : JSON.stringify(value),
    );
  };

  const flow = (value, path, margin) => {
    if (typeof value !== 'object') return scalarText(value);
    const gap = () => choose('', ' ', ' ', `\n${margin} `, ` # ${comment(path)}\n${margin} `);
    const items = Object.entries(value).map(([part, item]) => {
      const inner = [...path, part];
      const label = gap() + (isTable(value) ? `${name(part)}:` : '');
      return label + shared(item, inner, (anchor) => `${anchor} ${flow(item, inner, margin)}`) + gap();
    });
    const inside = items.join(',') + (items.length > 0 ? choose('', ',') : '');
    return isTable(value) ? `{${inside}}` : `[${inside}]`;
  };

  const lines = (value, path, margin) =>
    Object.entries(value)
      .map(([part, item]) => {
        const above = choose('', '', '', '\n', `${margin}# ${comment(path)}\n`, `# ${comment(path)}\n`);
        const inner = [...path, part];
        const label = isTable(value) ? `${name(part)}:` : '-';
        return `${above}${margin}${label}${shared(item, inner, (anchor) => anchor + after(item, inner, margin, isTable(value)))}\n`;
      })
      .join('');

  const after = (value, path, margin, hasKey) => {
    if (/^[ab作#]/.test(value) && typeof value === 'string' && !value.endsWith('\n') && choose(true, false))
      return ` |-${tail(path)}\n${value.replace(/^/gm, `${margin}  `)}`;
    if (typeof value !== 'object' || Object.keys(value).length === 0 || choose(false, false, true))
      return ` ${flow(value, path, margin)}${tail(path)}`;
    const deeper = hasKey && !isTable(value) ? choose('', '  ') : choose(' ', '  ', '    ');
    return `${tail(path)}\n${lines(value, path, margin + deeper).slice(0, -1)}`;
  };

  const body =
    choose('', '', '---\n', `# ${comment([])}\n`) +
    (choose(true, true, true, false) ? lines(root, [], '') : `${flow(root, [], '')}\n`);
  return choose(body, body.replace(/\n$/, ''), `${body}# ${comment([])}\n`);
}
