import fs from 'node:fs';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { expect, test } from 'vitest';
import { holdToSchema, publishedSchema } from '../support/json-schema.ts';

const accepts = new Ajv2020({ validateFormats: false }).compile(publishedSchema());

const finding = {
  id: 'client.port-mismatch',
  status: 'fail',
  clients: ['codex'],
  details: { found: 54_080, expected: 47_219 },
  fixable: true,
  summary: 'Wrong port',
};

const reportWith = (changes, extra = {}) => ({
  schemaVersion: 1,
  status: 'fail',
  environment: { cli: '0.1.0', node: '22.0.0', os: 'Linux x64', language: 'en' },
  findings: [{ ...finding, ...changes }],
  ...extra,
});

test('a report of the first release matches the published schema', () => {
  const saved = fs.readFileSync(new URL('../fixtures/report-v1.json', import.meta.url), 'utf8');
  expect(accepts(JSON.parse(saved))).toBe(true);
});

test('the example in docs/json.md matches the schema strictly', () => {
  const page = fs.readFileSync(new URL('../../docs/json.md', import.meta.url), 'utf8');
  const [, example] = /```json\n([^`]*)```/.exec(page);
  expect(() => holdToSchema(['doctor'], JSON.parse(example))).not.toThrow();
});

test.each([
  ['a field', reportWith({}, { elapsed: 3 }), 'elapsed'],
  ["a finding's field", reportWith({ link: 'x' }), 'link'],
  ['a detail', reportWith({ details: { ...finding.details, since: 'x' } }), 'since'],
  ['a finding id', reportWith({ id: 'client.later', details: { any: 1 } }), 'client.later'],
  ['a client', reportWith({ clients: ['later'] }), 'later'],
])('a later release may add %s, while this one may not print it undeclared', (_what, report, name) => {
  expect(accepts(report)).toBe(true);
  expect(() => holdToSchema(['doctor', '--json'], report)).toThrow(name);
});

test.each([
  ['drop a detail', reportWith({ details: { found: 54_080 } })],
  ["change a detail's type", reportWith({ details: { found: '54080', expected: 47_219 } })],
  ['add a status', reportWith({ status: 'fatal' })],
  ['drop a field', reportWith({ fixable: undefined })],
  ['change the version', reportWith({}, { schemaVersion: 2 })],
])('no release may %s', (_what, report) => {
  expect(accepts(report)).toBe(false);
});

test("one command's output does not pass for another's", () => {
  const free = { schemaVersion: 1, port: 47_220 };
  expect(() => holdToSchema(['--lang', 'ja', 'port', '--free'], free)).not.toThrow();
  expect(() => holdToSchema(['port', '--set=auto'], free)).toThrow('outcome');
});
