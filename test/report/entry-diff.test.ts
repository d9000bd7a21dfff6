import fc from 'fast-check';
import { expect, test } from 'vitest';
import { diffEntry } from '../../src/report/change/entry-diff.ts';

const shown = (entry) => diffEntry(['mcpServers', 'narraleaf'], undefined, entry).map((line) => line.slice(2));

test.for([
  [{ url: 'http://me:pw@localhost:4000/mcp/?key=k' }, 'url: http://localhost:4000/mcp/?<hidden>'],
  [{ httpUrl: 'http://127.0.0.1:${PORT}/sse' }, 'httpUrl: http://127.0.0.1:${PORT}/sse'],
  [{ headers: { Authorization: 'Bearer ${env:TOKEN}' } }, 'headers.Authorization: Bearer ${env:TOKEN}'],
  [{ headers: { Origin: 'http://localhost' } }, 'headers.Origin: <hidden>'],
  [{ env: { PIN: 1234 } }, 'env.PIN: <hidden>'],
  [{ bearer_token_env_var: 'NARRALEAF_TOKEN' }, 'bearer_token_env_var: NARRALEAF_TOKEN'],
  [
    { command: 'C:\\Program Files\\NarraLeaf Studio\\NarraLeaf Studio.exe' },
    'command: C:\\Program Files\\NarraLeaf Studio\\NarraLeaf Studio.exe',
  ],
  [{ command: ['/opt/studio.AppImage', '--mcp-stdio'] }, 'command: [/opt/studio.AppImage, --mcp-stdio]'],
  [
    { args: ['-y', 'mcp-remote', '--user-data-dir=/x', 'else'] },
    'args: [-y, mcp-remote, --user-data-dir=<hidden>, <hidden>]',
  ],
  [{ timeout: 30 }, 'timeout: 30'],
  [{ oauth: false }, 'oauth: false'],
  [{}, 'narraleaf: {}'],
])('%j is shown as %s', ([entry, line]) => {
  expect(shown(entry)).toEqual([line]);
});

test("one of Studio's settings is named by its key", () => {
  expect(diffEntry(['url'], 'http://127.0.0.1:4000/mcp', null)).toEqual([
    '- url: http://127.0.0.1:4000/mcp',
    '+ url: null',
  ]);
});

test('a secret is hidden wherever in an entry it was put', () => {
  const around = ['S', 'Bearer S', 'Authorization: Bearer S', '--header=S', '${V:-S}', 'Bearer ${V:-S}', '${V} S']
    .concat([
      'http://u:S@h:1/mcp',
      'http://u:a/S@h/mcp',
      'http://h/mcp?t=S',
      'http://h/mcp?a@S',
      'http://h/mcp#S',
      'http://h/S/mcp',
    ])
    .concat(['npx mcp-remote --header S', '/bin/tool S', '/bin/tool --key=S', '/bin/tool -k S/x', 'KEY=S tool']);
  const places = [
    'url',
    'type',
    'args',
    'cwd',
    'headers',
    'env',
    'headersHelper',
    'bearer_token',
    'bearer_token_env_var',
    'command',
  ];
  const wrappers = [(text) => text, (text) => ['x', text], (text) => ({ inner: text }), (text) => [{ inner: text }]];
  const property = fc.property(
    fc.stringMatching(/^[\w-]{16,40}$/).map((text) => `z9${text}`),
    fc.constantFrom(...around),
    fc.constantFrom(...places),
    fc.constantFrom(...wrappers),
    (secret, template, key, wrap) => {
      // Skip the case where the secret is the whole `command`. It then looks like a program's name, so it is shown.
      fc.pre(key !== 'command' || template !== 'S');
      expect(shown({ [key]: wrap(template.replace('S', secret)) }).join('\n')).not.toContain(secret);
    },
  );
  fc.assert(property, { seed: 3, numRuns: 3000 });
});
