import fs from 'node:fs';
import { Ajv2020 } from 'ajv/dist/2020.js';

const FORMS = {
  doctor: { '--fix': 'doctorFix' },
  undo: { '--list': 'undoList' },
  port: { '--free': 'portFree', '--set': 'portSet' },
};

let ajv;

export function publishedSchema() {
  return JSON.parse(fs.readFileSync(new URL('../../docs/schema.json', import.meta.url), 'utf8'));
}

/**
 * Throws unless `json`, the output of the command line `args`, matches docs/schema.json. Undeclared fields and values
 * fail too, except with `--from`, which reads a saved report that a newer release may have written.
 */
export function holdToSchema(args, json) {
  ajv ??= makeAjv();
  const flags = args.map((word) => word.split('=')[0]);
  const name = outputName(flags, json);
  const validate = ajv.getSchema(`${flags.includes('--from') ? 'published' : 'strict'}#/$defs/${name}`);
  if (!validate) throw new Error(`docs/schema.json has no output "${name}". Add it to scripts/docs/outputs.js.`);
  if (validate(json)) return;

  const [{ instancePath, message, params, data }] = validate.errors;
  const found = params.additionalProperty ?? JSON.stringify(data);
  throw new Error(
    `The JSON of "${name}" breaks docs/schema.json: ${instancePath || '/'} ${message}: ${found}\n` +
      'If this is a deliberate addition, declare it in src/checks/ or scripts/docs/, and run `npm run docs`.',
  );
}

/** Creates the Ajv validator. It gets only the schema's `$defs`, to avoid compiling the schema of every command. */
function makeAjv() {
  const { $defs } = publishedSchema();
  const formats = { 'date-time': /^\d{4}-\d\d-\d\dT[\d:.]+Z$/ };
  return new Ajv2020({ formats, meta: false, validateSchema: false, verbose: true, code: { optimize: false } })
    .addSchema({ $defs }, 'published')
    .addSchema(strict({ $defs }), 'strict');
}

function outputName(words, json) {
  const [only, ...others] = Object.keys(json).filter((key) => key !== 'schemaVersion');
  if (others.length === 0 && ['error', 'help', 'version'].includes(only)) return only;
  const command = words.find((word, index) => /^\w/.test(word) && !/^--(lang|user-data-dir)$/.test(words[index - 1]));
  return Object.entries(FORMS[command] ?? {}).find(([flag]) => words.includes(flag))?.[1] ?? command;
}

/** Returns a copy of `schema` that rejects unknown fields and values, which the published schema allows. */
function strict(schema) {
  return JSON.parse(JSON.stringify(schema), (_key, node) => {
    if (node?.type === 'object' && node.properties) return { ...node, additionalProperties: false };
    return node?.examples ? { ...node, enum: node.examples } : node;
  });
}
