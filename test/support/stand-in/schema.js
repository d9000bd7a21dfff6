// Helpers that build JSON Schemas for the fake Studio's tools, and a validator for the arguments of a tool call.

export const string = { type: 'string' };
export const integer = { type: 'integer' };
export const number = { type: 'number' };
export const boolean = { type: 'boolean' };
export const anyObject = { type: 'object' };
export const anything = {};
export const listOf = (items) => ({ type: 'array', items });
export const mapOf = (values) => ({ type: 'object', additionalProperties: values });
export const choice = (words) => ({ type: 'string', enum: words.split(' ') });
export const orNull = (...shapes) => ({ oneOf: [...shapes, { type: 'null' }] });
export const usually = (value, schema) => ({ ...schema, default: value });
export const each = (names, schema) => Object.fromEntries(names.split(' ').map((name) => [name, schema]));

/** Builds a JSON Schema for an object that allows extra properties. A field name that ends in `!` is required. */
export function openObject(fields) {
  const names = Object.keys(fields);
  return {
    type: 'object',
    properties: Object.fromEntries(names.map((name) => [name.replace('!', ''), fields[name]])),
    required: names.filter((name) => name.endsWith('!')).map((name) => name.slice(0, -1)),
  };
}

export function closedObject(fields) {
  return { ...openObject(fields), additionalProperties: false };
}

/** Validates `value` against `schema` and returns `path: fault` lines. Types are not coerced: "3" is not an integer. */
export function faultsIn(value, schema, path = '') {
  const fault = ownFault(value, schema);
  if (fault) return [`${path || 'arguments'}: ${fault}`];
  if (Array.isArray(value)) return value.flatMap((item, at) => faultsIn(item, schema.items ?? {}, `${path}[${at}]`));
  if (typeOf(value) !== 'object') return [];

  const { properties = {}, required = [], additionalProperties: others = {} } = schema;
  const pathOf = (name) => (path ? `${path}.${name}` : name);
  return [
    ...required.filter((name) => !Object.hasOwn(value, name)).map((name) => `${pathOf(name)}: required`),
    ...Object.entries(value).flatMap(([name, item]) => {
      const wanted = Object.hasOwn(properties, name) ? properties[name] : others;
      return wanted ? faultsIn(item, wanted, pathOf(name)) : `${pathOf(name)}: unknown argument`;
    }),
  ];
}

function ownFault(value, { type, oneOf, enum: allowed, minimum = -Infinity, maximum = Infinity }) {
  const found = typeOf(value);
  if (oneOf && oneOf.filter((shape) => faultsIn(value, shape).length === 0).length !== 1) {
    return `must match exactly one of ${oneOf.length} allowed shapes`;
  }
  if (type && type !== found && !(type === 'number' && found === 'integer')) return `expected ${type}, got ${found}`;
  if (allowed && !allowed.includes(value)) return `must be one of ${allowed.join(', ')}`;
  const isOutside = typeof value === 'number' && (value < minimum || value > maximum);
  return isOutside ? `must be from ${minimum} to ${maximum}` : undefined;
}

function typeOf(value) {
  if (value === null) return 'null';
  if (Array.isArray(value)) return 'array';
  return Number.isInteger(value) ? 'integer' : typeof value;
}
