import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compactLine, readCompactLine } from '../../src/report/doctor/compact.ts';

const environment = { cli: '0.1.0', node: '22.22.2', os: 'Windows 11 x64', language: 'ja' };
const reportWith = (finding) => ({
  schemaVersion: 1,
  generatedAt: '2026-12-01T09:15:00.000Z',
  environment,
  findings: [{ id: 'client.port-mismatch', status: 'fail', ...finding }],
});

test('the line can be read as it is', () => {
  const report = reportWith({ clients: ['codex'], file: '<project-1>\\a b', fixable: true, details: { found: 54080 } });
  expect(compactLine(report)).toBe(
    'narraleaf-report:v1; (cli=0.1.0,node=22.22.2,os=Windows+11+x64,language=ja,generatedAt=2026-12-01T09:15:00.000Z); ' +
      'fail:client.port-mismatch(clients=[codex],file={project-1}\\a+b,fixable=true,details=(found=54080)); end',
  );
});

test('any details come back from ASCII that was wrapped anywhere and quoted', () => {
  const tricky = fc.constantFrom(
    '',
    '%',
    '1',
    '007',
    '1e5',
    '1e 5',
    'true',
    '-0',
    ';end',
    '`',
    '<{+}>',
    'narraleaf-report:v2',
  );
  const value = fc.oneof(fc.jsonValue({ maxDepth: 3, stringUnit: 'grapheme' }), tricky, fc.array(tricky));
  fc.assert(
    fc.property(value, fc.integer({ min: 1, max: 90 }), (each, width) => {
      const report = JSON.parse(JSON.stringify(reportWith({ details: { each } })));
      const line = compactLine(report);
      expect(line).toMatch(/^[ -=?-_a-~]+$/);
      const pasted = line.replaceAll(new RegExp(`.{${width}}`, 'g'), '$&\r\n> > ');
      expect(readCompactLine(`Hello!\n> ${pasted}\nThanks`)).toEqual(report);
    }),
    { seed: 1, numRuns: 500 },
  );
});
