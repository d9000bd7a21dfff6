// A program for the terminal's tests. It runs the function in `steps` that its argument names, such as the `confirm`
// prompt, and prints the result.
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { reportError, guardProcess } from '../../src/commands/cli/ending.ts';
import { Secret } from '../../src/model/secret.ts';
import { createContext } from '../../src/workflows/context.ts';

const { terminal, host } = createContext({});
const isDone = async () => fs.existsSync('done');

const steps = {
  confirm: () => terminal.confirm('Go on?', false),
  pick: () =>
    terminal.pick(
      'Which?',
      ['a', 'b', 'c'].map((value) => ({ label: value, value, checked: value === 'c' })),
    ),
  wait: () => terminal.waitUntil('Switch it on.', isDone),
  waitThenConfirm: async () => [await steps.wait(), await steps.confirm()],
  pause: () => terminal.pause('Press a key'),
  quick: () => terminal.busy('Working', async () => 1),
  busy: () =>
    terminal.busy('Working 確認しています', async () => {
      while (!(await isDone())) await sleep(20);
    }),
  async crash() {
    const secret = new Secret('planted-secret-value');
    host.secrets.add(secret);
    throw new TypeError(`${secret.reveal()} at ${host.home}`);
  },
  lateCrash: () => new Promise(() => void steps.crash()),
};

guardProcess({}, host);
steps[process.argv[2]]().then(
  (answer) => terminal.print(`answer: ${JSON.stringify(answer)}`),
  (error) => reportError({}, host, error),
);
