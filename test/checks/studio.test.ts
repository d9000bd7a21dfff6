import * as v from 'valibot';
import { describe, expect, test } from 'vitest';
import { judgeStudio } from '../../src/checks/judge-studio.ts';
import { definitionOf, FINDING_IDS } from '../../src/checks/finding.ts';
import { withStudioFixes } from '../../src/repairs/studio.ts';

const port = 20_001;
const target = { file: '/profile/agent-mcp.json', owner: 'studio' };
const range = { start: 19_950, end: 20_049 };
const rule = { listenAddress: '*', listenPort: port, connectAddress: '172.20.1.2', connectPort: 80 };
const garden = { name: 'garden', path: '/garden' };
const SETTINGS = { schemaVersion: 2, enabled: true, allowWrites: true, fullAccess: false, port };
const HEALTHY = {
  profile: { dir: '/profile', standardDir: '/profile' },
  settingsFile: { kind: 'read', target, ignored: [] },
  settings: SETTINGS,
  running: 'yes',
  endpoint: { kind: 'serving', port, tools: ['agent_status'] },
  status: { projects: [garden], writeAccess: true, fullAccess: false },
  hasHome: true,
  isWindowsProfile: false,
};

const answers = (endpoint) => ({ status: undefined, endpoint: { port, ...endpoint } });
const down = (state, more = {}) => ({ ...answers({ kind: 'down', state, ...more }), running: 'no' });
const QUIT = down({ kind: 'free' });
const file = (kind, more = {}) => ({
  ...QUIT,
  endpoint: undefined,
  settings: undefined,
  settingsFile: { kind, target, ...more },
});
const damaged = (cause, encodingOnly) => file('damaged', { damage: { cause, line: 1, column: 1 }, encodingOnly });
const setTo = (settings) => ({ settings: { ...SETTINGS, ...settings } });
const open = (...projects) => ({ status: { ...HEALTHY.status, projects } });
const OFF = setTo({ enabled: false });
const OLD = setTo({ schemaVersion: 1, port: 54_080 });
const WSL = { isolation: { kind: 'wsl', networking: 'nat' } };
const CONTAINER = { isolation: { kind: 'container' } };
const CHOSEN = { profile: { dir: '/other', standardDir: '/profile' } };
const DYNAMIC = { risk: { kind: 'dynamic-range', range } };

const CASES = [
  ['all is well', {}, ['ok studio.listening']],
  ['there is no profile', file('no-profile'), ['fail studio.not-found']],
  ['there is no home', { ...file('no-profile'), hasHome: false }, ['fail studio.not-found']],
  ['there is no settings file', file('missing'), ['fail studio.access-off']],
  [
    'a value was mistyped',
    { settingsFile: { kind: 'read', target, ignored: ['port'] } },
    ['ok studio.listening', 'note studio.settings-ignored'],
  ],
  [
    "Claude Desktop's package has a differing copy",
    { packageCopy: { file: '/copy/agent-mcp.json', keys: ['port'] } },
    ['ok studio.listening', 'warn studio.package-copy'],
  ],
  ['the file has a BOM', damaged('bom', true), ['fail studio.settings-unreadable fixable']],
  [
    'Studio runs on a file with a BOM',
    { ...damaged('bom', true), running: 'yes' },
    ['fail studio.settings-unreadable'],
  ],
  [
    'Studio may run on a file with a BOM',
    { ...damaged('bom', true), running: 'unknown' },
    ['fail studio.settings-unreadable'],
  ],
  ['the file is mistyped', damaged('syntax', false), ['fail studio.settings-unreadable']],
  ['the file is a folder', damaged('not-a-file', false), ['fail studio.settings-unreadable']],
  [
    'the file is out of bounds',
    file('inaccessible', { cause: 'permission' }),
    ['skipped studio.settings-inaccessible'],
  ],
  ['the file is huge', file('inaccessible', { cause: 'too-large' }), ['skipped studio.settings-inaccessible']],
  ['access is off and the port taken', { ...down({ kind: 'in-use' }), ...OFF }, ['fail studio.access-off']],
  ['only the file says off', OFF, ['ok studio.listening']],
  ['only the file says off, and a bridge reads it', OFF, ['fail studio.access-off'], 'some'],
  ['the token is refused', answers({ kind: 'token-rejected' }), ['fail studio.token-rejected']],
  ['Studio hangs', answers({ kind: 'faulty', stage: 'tools', problem: 'timeout' }), ['fail studio.not-answering']],
  ['Studio speaks in new words', answers({ kind: 'unrecognised' }), ['skipped studio.unrecognised']],
  ['a program holds the port', down({ kind: 'in-use', pid: 7, name: 'a.exe' }), ['fail port.in-use fixable']],
  ['a rule holds the port', down({ kind: 'in-use', rule }), ['fail port.in-use fixable'], 'all-can-start'],
  ['something unseen holds the port', down({ kind: 'in-use' }), ['fail port.in-use fixable']],
  ['Windows reserves the port', { ...down({ kind: 'reserved', range }), ...DYNAMIC }, ['fail port.reserved fixable']],
  ['the bind is denied', { ...down({ kind: 'reserved' }), running: 'yes' }, ['fail port.reserved fixable']],
  ['the port is dynamic', DYNAMIC, ['ok studio.listening', 'warn port.at-risk']],
  [
    'fetch refuses the port',
    { ...QUIT, risk: { kind: 'fetch-refuses' } },
    ['fail studio.not-running', 'warn port.at-risk'],
  ],
  ['netsh is silent', { risk: { kind: 'unknown' } }, ['ok studio.listening']],
  ['a start failed', { ...QUIT, running: 'yes' }, ['fail studio.not-serving'], 'all-can-start'],
  [
    'Studio is starting',
    { ...down({ kind: 'unknown' }, { starting: true }), running: 'yes' },
    ['fail studio.not-serving'],
  ],
  ['Studio is quit', QUIT, ['fail studio.not-running'], 'some'],
  ['Studio is quit, and the bridges can open it', QUIT, ['warn studio.not-running'], 'all-can-start'],
  ['Studio may be quit', { ...QUIT, running: 'unknown' }, ['fail studio.not-running']],
  [
    'a port that Studio may leave is reserved',
    { ...down({ kind: 'reserved' }), ...OLD },
    ['fail studio.not-running', 'note studio.port-may-move'],
  ],
  [
    'a port that Studio may leave is dynamic',
    { ...QUIT, ...OLD, ...DYNAMIC },
    ['fail studio.not-running', 'note studio.port-may-move'],
  ],
  ['the oldest Studio serves on its default', OLD, ['ok studio.listening']],
  [
    'the file forbids writes',
    { ...QUIT, ...setTo({ allowWrites: false }) },
    ['fail studio.not-running', 'warn studio.writes-off'],
  ],
  [
    'full access alone is on',
    { ...QUIT, ...setTo({ allowWrites: false, fullAccess: true }) },
    ['fail studio.not-running'],
  ],
  ['Studio allows writes that its file forbids', setTo({ allowWrites: false }), ['ok studio.listening']],
  ['no project is open', open(), ['ok studio.listening', 'note project.none-open']],
  ['the status is unreadable', { status: undefined }, ['ok studio.listening', 'skipped project.unknown']],
  [
    'two projects have troubles',
    open({ ...garden, paused: true, untrusted: true }, { ...garden, notAnswering: true }),
    [
      'ok studio.listening',
      'warn project.several-open',
      'warn project.paused',
      'warn project.untrusted',
      'warn project.not-answering',
    ],
  ],
  ['WSL hides the port', { ...QUIT, ...WSL }, ['skipped network.unreachable']],
  ['WSL hides the port from bridges', { ...QUIT, ...WSL }, ['skipped network.unreachable'], 'all-can-start'],
  ['WSL shares the port', { ...QUIT, isolation: { kind: 'wsl', networking: 'mirrored' } }, ['fail studio.not-running']],
  [
    "Windows' drive has no profile",
    { ...file('no-profile'), ...WSL, isWindowsProfile: true },
    ['fail studio.not-found'],
  ],
  ['WSL sees that access is off', { ...QUIT, ...OFF, ...WSL }, ['fail studio.access-off']],
  ['a container has no profile', { ...file('no-profile'), ...CONTAINER }, ['skipped network.unreachable']],
  [
    'a container lacks the chosen profile',
    { ...file('no-profile'), ...CONTAINER, ...CHOSEN },
    ['fail studio.not-found'],
  ],
  ["a container's own port is taken", { ...down({ kind: 'in-use' }), ...CONTAINER }, ['skipped network.unreachable']],
  ['a container reaches Studio', CONTAINER, ['ok studio.listening']],
  ['connecting is forbidden', down({ kind: 'blocked' }), ['skipped network.unreachable']],
];

function judge(changes, bridges = 'none') {
  const studio = { ...HEALTHY, ...changes };
  return withStudioFixes(judgeStudio(studio, bridges), studio);
}

const studioDetails = Object.fromEntries(
  FINDING_IDS.map((id) => [id, definitionOf(id).details]).filter(([id]) =>
    /^(?:studio|port|project)\.|^network\.unreachable/.test(id),
  ),
);

test.for(CASES)('when %s', ([, changes, expected, bridges]) => {
  const found = judge(changes, bridges).map(({ status, id, fix }) => `${status} ${id}${fix ? ' fixable' : ''}`);
  expect(found).toEqual(expected);
});

test.for([
  [
    { kind: 'in-use', listening: true, pid: 7, name: 'a.exe' },
    { port, pid: 7, name: 'a.exe' },
  ],
  [
    { kind: 'in-use', listening: true, rule },
    { port, rule },
  ],
  [
    { kind: 'reserved', range },
    { port, range },
  ],
])('what is known of a port that is %j is passed on', ([state, details]) => {
  expect(judge(down(state))[0]).toEqual(
    expect.objectContaining({ details, fix: { kind: 'move-port', byAuthor: false } }),
  );
});

describe('the findings above', () => {
  const all = () => CASES.flatMap(([, changes, , bridges]) => judge(changes, bridges));

  test('cover every id, with details that a saved report keeps whole', () => {
    expect(new Set(all().map(({ id }) => id))).toEqual(new Set(Object.keys(studioDetails)));
    for (const { id, details } of all())
      expect(v.parse(studioDetails[id], JSON.parse(JSON.stringify(details)))).toEqual(details);
  });

  test.for([
    ['en', /^[ -~→]+$/m],
    ['ja', /[ぁ-ん]/],
    ['zh', /^[^ぁ-ん]*[一-龥][^ぁ-ん]*$/],
  ])('are told in %s, each problem with a next step', ([language, script]) => {
    for (const finding of all()) {
      const told = { ...finding, fixable: finding.fix !== undefined };
      const { summary, remedy = '' } = definitionOf(finding.id)[language].report(told, {
        cli: (args) => `narraleaf ${args}`,
      });
      expect(summary).toMatch(script);
      expect(summary + remedy).not.toMatch(/undefined|\[object/);
      expect(remedy === '').toBe(['studio.listening', 'project.unknown'].includes(finding.id));
    }
  });
});

test.each(['yes', 'unknown'])(
  'with Studio running "%s", moving it off a taken port is left to the author',
  (running) => {
    const studio = { ...down({ kind: 'reserved', range: { start: 19_950, end: 20_049 } }), running };
    expect(judge(studio)[0].fix).toEqual({ kind: 'move-port', byAuthor: true });
  },
);
