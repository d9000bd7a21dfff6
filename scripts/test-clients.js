// Tests against the real agent clients, which can reach nothing but loopback. Plain arguments pick test files.
//   --only TITLE      picks tests by title
//   --differential N  only compares our verdicts with the clients' behaviour, on N cases generated from `--seed S`
//   --observed        only checks that the clients still behave as test/clients/observed records
//   --long            only makes a 19-minute tool call, over HTTP or Studio's own stdio server
// The clients in test/real-clients/more run too, except those marked `heavy: true`, such as VS Code.
//   --heavy           runs only the clients with that mark
//   --client ID       runs only that client
//   --slow            adds the tests that wait for a client's own call timeout
import path from 'node:path';
import { parseArgs } from 'node:util';
import { execa } from 'execa';
import { enterLoopbackNamespace } from './isolate.js';
import { installClient, loadMoreClients } from './more-clients.js';
import { PINNED } from './pinned-clients.js';
import { root } from './root.js';
import { nodeTool, npmTool } from './tools.js';

const { values, positionals } = parseArgs({
  options: {
    differential: { type: 'string' },
    seed: { type: 'string' },
    observed: { type: 'boolean' },
    long: { type: 'boolean' },
    only: { type: 'string' },
    heavy: { type: 'boolean' },
    client: { type: 'string', multiple: true },
    slow: { type: 'boolean' },
  },
  allowPositionals: true,
});
if (![values.differential, values.seed].every((value = '0') => /^\d+$/.test(value))) {
  console.error('--differential and --seed each take a whole number.');
  process.exit(2);
}
if (process.platform !== 'linux') {
  console.error('This needs Linux, where the clients can be kept off the network.');
  process.exit(1);
}

const more = (await loadMoreClients()).filter(
  ({ id, heavy = false }) => values.client?.includes(id) ?? heavy === (values.heavy ?? false),
);
const unknown = values.client?.find((wanted) => !more.some(({ id }) => id === wanted));
if (unknown !== undefined) {
  console.error(`test/real-clients/more/clients has no ${unknown}.js.`);
  process.exit(2);
}
const morePrograms = await Promise.all(more.map(async ({ id, install }) => [id, await installClient(install)]));
const programs = await Promise.all(
  PINNED.map(async ({ command, name, version, native }) => {
    const { dir, bin } = await npmTool(name, version);
    return [command, native ? path.join(dir, '..', native.replace('ARCH', process.arch)) : bin(command)];
  }),
);
// The tests need Node.js 24, because Claude Desktop runs its extensions on that version.
const node24 = process.versions.node.startsWith('24.') ? process.execPath : await nodeTool(24);
await enterLoopbackNamespace();

const observed = values.heavy || values.client ? 'more/observed' : 'observed';
const files = [
  values.differential && 'differential',
  values.observed && observed,
  values.long && 'long-call',
  ...positionals,
].filter((file) => typeof file === 'string');
if (files.length === 0 && (values.heavy || values.client)) files.push('real-clients/more/');
const options = [
  '--maxWorkers=2',
  `--testTimeout=${values.heavy || values.client ? 1_200_000 : 300_000}`,
  ...(values.only ? ['--testNamePattern', values.only] : []),
];
const { exitCode } = await execa('vitest', ['run', '--mode', 'real-clients', ...options, ...files], {
  cwd: root,
  env: {
    NARRALEAF_REAL_CLIENTS: JSON.stringify(Object.fromEntries(programs)),
    NARRALEAF_MORE_CLIENTS: JSON.stringify(Object.fromEntries(morePrograms)),
    NARRALEAF_NODE_24: node24,
    NARRALEAF_SLOW: values.slow ? '1' : undefined,
    NARRALEAF_CASES: values.differential,
    NARRALEAF_OBSERVED: values.observed ? '1' : undefined,
    NARRALEAF_LONG_CALL: values.long ? '1' : undefined,
    NARRALEAF_SEED: values.seed,
  },
  preferLocal: true,
  stdio: 'inherit',
  reject: false,
});
process.exitCode = exitCode ?? 1;
