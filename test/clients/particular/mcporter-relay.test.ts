import { expect, test } from 'vitest';
import { clientOf } from '../../../src/clients/index.ts';
import { asCommand, asHttp } from '../../../src/clients/rewrite.ts';
import { callLimitOf } from '../../../src/clients/tools/call-limit.ts';
import { makeHost } from '../../support/host.ts';
import { look, URL } from './support.ts';

const client = clientOf('mcporter');
const RELAY = client.dialect.stdio('narraleaf', ['relay', '--client=mcporter']);

test.each([
  [Infinity, RELAY, {}],
  [60_000, { ...RELAY, lifecycle: undefined }, {}],
  [60_000, RELAY, { MCPORTER_DISABLE_KEEPALIVE: 'other, NarraLeaf' }],
  [Infinity, { ...RELAY, lifecycle: undefined }, { MCPORTER_KEEPALIVE: '*' }],
])('a call may take %d ms with the entry %j and the variables %j', (ms, narraleaf, env) => {
  const machine = makeHost('linux', { env });
  machine.write('.mcporter/mcporter.json', { mcpServers: { narraleaf } });
  const { state, server } = look(machine, 'mcporter');

  expect(callLimitOf(state.reader, client, server).ms).toBe(ms);
});

test('an entry that leaves the relay no longer uses the daemon', () => {
  const bridge = { program: 'studio', args: ['--mcp-stdio'], keepEnv: false };

  expect(asCommand(client.dialect, RELAY, bridge)).toEqual({ command: 'studio', args: ['--mcp-stdio'] });
  expect(asHttp(client.dialect, RELAY, URL)).toEqual({ url: URL });
});
