import path from 'node:path';
import { expect, test } from 'vitest';
import { bearer, configOf, configure, diagnose, homeWithStudio, httpEntry, OLD_TOKEN } from '../../support/clients.ts';
import { installStudio } from '../../support/studio.ts';

const offerIn = ({ stdout }) => /`.*? (doctor --fix[^`]*)` (?:repairs|clears)/.exec(stdout)?.[1];

const FAULTS = {
  'a stale token': [
    'doctor --fix',
    (home, studio) => void configure(home, 'codex', httpEntry('codex', { ...studio, token: OLD_TOKEN })),
  ],
  'a cap on tools that only the relay gets past': [
    'doctor --fix',
    (home, { url, token }) =>
      void home.write(
        path.join(home.appData, 'Trae/User/mcp.json'),
        configOf('trae', { narraleaf: { url, headers: bearer(token) } }),
      ),
  ],
  // This case needs no real proxy: `doctor` reads HTTP_PROXY but never connects to its address.
  'a proxy that the relay gets round': [
    'doctor --fix',
    (home, studio) => {
      configure(home, 'codex', httpEntry('codex', studio));
      return { HTTP_PROXY: 'http://127.0.0.1:9', PATH: path.dirname(installStudio(home)) };
    },
  ],
};

test.each(Object.keys(FAULTS))('the command that the closing line offers for %s repairs it unasked', async (name) => {
  const [command, cause] = FAULTS[name];
  const { home, studio } = await homeWithStudio();
  const options = { env: cause(home, studio) };
  expect(offerIn(await home.run(['doctor'], options))).toBe(command);
  expect((await diagnose(home, [], options)).json.next.command).toContain(command);
  const { json } = await home.run([...command.split(' '), '--yes', '--json'], options);
  expect([json.outcome, json.findings.filter(({ fixable, status }) => fixable && status !== 'note')]).toEqual([
    'changed',
    [],
  ]);
});

test('a repair that asks a question is offered for a terminal, in a saved report too', async () => {
  const { home, studio } = await homeWithStudio();
  configure(home, 'claude-code', httpEntry('claude-code', studio));
  home.write(
    'novel/.mcp.json',
    configOf('claude-code', { narraleaf: httpEntry('claude-code', { ...studio, token: OLD_TOKEN }) }),
  );
  const { stdout } = await home.run(['doctor', '--markdown'], { cwd: 'novel' });
  const reopened = await home.run(['doctor', '--from', '-'], { input: stdout });
  expect(reopened.stdout).toMatch(
    /doctor --fix` (repairs|clears) .*\sRun it in a terminal, since it needs your answer\./,
  );
});

test.skipIf(process.platform === 'win32').each([
  ['an anchor', 'headers: &shared\n      Authorization: Bearer TOKEN\nelsewhere: *shared', ''],
  ['an alias', 'headers: *shared', 'elsewhere: &shared\n  Authorization: Bearer TOKEN\n'],
])('no repair is offered for a value that YAML shares by %s', async (_, headers, above) => {
  const { home, studio } = await homeWithStudio();
  const entry = [
    'enabled: true',
    'name: narraleaf',
    'description: Studio',
    'type: streamable_http',
    `uri: ${studio.url}`,
    'timeout: 1260',
    headers,
  ];
  const config = `${above}extensions:\n  narraleaf:\n    ${entry.join('\n    ')}\n`.replace('TOKEN', OLD_TOKEN);
  home.write('.config/goose/config.yaml', config);

  const { finding, json } = await diagnose(home);
  expect(finding('client.token-stale')).toMatchObject({
    fixable: false,
    fixNeeds: 'hand-edit',
    remedy: expect.stringMatching(/^Correct this by hand[^]*setup goose --print$/),
  });
  expect(json.next).toEqual({ who: 'author', step: expect.stringContaining('Correct this by hand') });
  expect((await home.run(['doctor', '--fix', '--yes', '--json'])).json.next).toEqual(json.next);
  const fixing = await home.run(['doctor', '--fix', '--yes']);
  expect([fixing.exit, offerIn(fixing), home.read('.config/goose/config.yaml')]).toEqual([1, undefined, config]);
  expect(fixing.stdout).toMatch(/YAML (anchor \(&|alias \(\*)name\)[^]*1 problem\.\sFollow the steps above\./);
});

test.skipIf(process.platform === 'win32')('a filter that YAML shares keeps the advice about the setting', async () => {
  const { home, studio } = await homeWithStudio();
  const entry = `{ enabled: true, name: narraleaf, description: Studio, type: streamable_http, uri: "${studio.url}", timeout: 1260, headers: { Authorization: Bearer ${studio.token} }, available_tools: &few [lint] }`;
  home.write('.config/goose/config.yaml', `extensions:\n  narraleaf: ${entry}\nelsewhere: *few\n`);
  expect((await diagnose(home)).finding('client.tools-hidden')).toMatchObject({
    fixNeeds: 'hand-edit',
    remedy: expect.stringContaining('change the setting'),
  });
});
