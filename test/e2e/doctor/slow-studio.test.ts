import { expect, test } from 'vitest';
import { configure, diagnose, homeWithStudio, httpEntry } from '../../support/clients.ts';
import { runInTerminal } from '../../support/pty.ts';
import { noProcessList } from '../../support/studio.ts';

async function connected(options) {
  const { home, studio } = await homeWithStudio(options);
  configure(home, 'cursor', httpEntry('cursor', studio));
  return { home, studio };
}

test.for(['refusal', 'initialize', 'tools/list'])(
  'a Studio that takes 4 s over its %s works',
  async (step, { skip }) => {
    skip(step === 'refusal' && noProcessList, 'the stand-in does not pass for Studio in the process list');
    const { home, studio } = await connected({ delays: { [step]: 4000 } });
    const report = await diagnose(home);
    expect(report).toMatchObject({ exit: 0, failures: [], warnings: [] });
    expect(report.finding('studio.listening').details).toEqual({ port: studio.port, tools: 81 });
  },
);

test.skipIf(noProcessList)('port waits for a slow Studio too', async () => {
  const { home } = await connected({ delays: { refusal: 2500 } });
  expect((await home.run(['port', '--json'])).json).toMatchObject({ state: 'studio', answering: true });
});

test.for([['tools'], ['folder', '.']])('%s shows a spinner while Studio is slow', async (args) => {
  const { home, studio } = await connected();
  await studio.hold('initialize');
  const terminal = runInTerminal(home, args);
  await terminal.waitFor('Waiting for Studio to answer');
  await studio.release('initialize');
  expect(await terminal.exit).toBe(0);
});
