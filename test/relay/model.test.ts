// Drives the relay as a forgetful AI model would, against a Studio that stalls and restarts, and then compares what the
// model was told with what Studio received. Every write sets the story variable x, and every read lists the variables.
// RELAY_RUNS sets the number of random walks, and RELAY_SEED their seed.
import { createInterface } from 'node:readline';
import { PassThrough } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runRelay } from '../../src/relay/index.ts';
import { locateProfile } from '../../src/studio/profile.ts';
import { identifyApp } from '../../src/workflows/relay/app.ts';
import { hostIn } from '../support/changes.ts';
import { makeHome } from '../support/home.ts';
import { startStudio } from '../support/studio.ts';
import { setX } from './support.ts';

const WAIT_LIMIT_MS = 25;
const TOOL = 'variable_upsert';

const write = fc.record({
  // Each generated write sets one of only two values, so that about half of the writes repeat the previous one.
  value: fc.constantFrom(1, 2),
  cancel: fc.constantFrom('no', 'no', 'no', 'at-once', 'in-flight', 'after-the-answer'),
});
const step = fc.oneof(
  { weight: 12, arbitrary: write.map((each) => ['write', each]) },
  {
    weight: 2,
    arbitrary: fc.array(fc.constantFrom(1, 2), { minLength: 2, maxLength: 4 }).map((each) => ['together', each]),
  },
  { weight: 7, arbitrary: fc.constantFrom(['read'], ['stall'], ['resume'], ['collect']) },
  { weight: 1, arbitrary: fc.constant(['restart']) },
);
const { RELAY_RUNS = 6, RELAY_SEED = 1 } = process.env;
const walks = fc.sample(fc.array(step, { minLength: 60, maxLength: 60 }), {
  numRuns: Number(RELAY_RUNS),
  seed: Number(RELAY_SEED),
});

/** Runs the relay in this process, so that the test can make it answer "still working" after only milliseconds. */
function startRelay(home) {
  const host = hostIn(home);
  const profile = locateProfile(host, home.profileDir);
  const [input, output] = [new PassThrough(), new PassThrough()];
  const flags = { waitLimitMs: WAIT_LIMIT_MS };
  const identify = (name) => identifyApp(host, profile, flags, name);
  const ended = runRelay({ host, profile, input, output, identifyApp: identify, stopped: new Promise(() => {}) });
  const waiting = new Map();
  createInterface({ input: output }).on('line', (line) => {
    const { id, result } = JSON.parse(line);
    waiting.get(id)?.(result.content?.map(({ text }) => text).join('\n'));
  });
  const send = (message) => input.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  function request(method, params) {
    const id = waiting.size + 1;
    // Put the request id in `_meta`, which the relay forwards, so that the test can see which requests Studio got.
    send({ id, method, params: { ...params, _meta: { request: id } } });
    return { id, answer: new Promise((resolve) => waiting.set(id, resolve)) };
  }
  return {
    request,
    call: (name, args) => request('tools/call', { name, arguments: args }),
    cancel: (requestId) => send({ method: 'notifications/cancelled', params: { requestId } }),
    stop: () => input.end() && ended,
  };
}

test.each(walks.map((steps, index) => [index, steps]))(
  'walk %i: Studio gets each write as often as the model meant, in order, and a read returns what Studio holds',
  async (_, steps) => {
    const home = makeHome();
    let studio = await startStudio(home);
    const relay = startRelay(home);
    await relay.request('initialize', { protocolVersion: '2025-06-18', clientInfo: { name: 'model' } }).answer;
    /**
     * Every write call that the test made. Once the test learns a write's outcome, it sets the write's `seenBefore` to
     * the id of the next request. Requests from that id on were sent with the outcome known.
     */
    const writes = [];
    /** The writes that Studio received, in order: each one's request id, and how many restarts came before it. */
    const received = [];
    /**
     * Snapshots of the story variable, taken when no call is pending. `told` is the value of the last write, which the
     * relay reported as done or still running. `held` is the value in Studio. The two must be equal.
     */
    const states = [];
    /** For each `variables_list` call: its answer, and every value that the variable had in Studio during the call. */
    const reads = [];
    let run = 0;

    const nextId = () => (writes.at(-1)?.id ?? 0) + 1;
    function issue(value) {
      const made = { ...relay.call(TOOL, setX(value)), value, run };
      writes.push(made);
      return made;
    }
    async function hear(made) {
      made.told = await made.answer;
      if (!made.told.includes('still working')) made.seenBefore = nextId();
    }
    async function noteReceived() {
      const messages = (await studio.requests()).filter(
        ({ message, status }) => message?.params?.name === TOOL && status !== 401,
      );
      received.push(...messages.map(({ message }) => ({ id: message.params._meta.request, run })));
    }
    const heldValue = async () => (await studio.variables())[0]?.defaultValue;
    const writtenValues = async () =>
      (await studio.calls()).flatMap((call) =>
        call.name === TOOL && call.outcome === 'ok' ? call.arguments.defaultValue : [],
      );
    async function read() {
      const writtenBefore = await writtenValues();
      const heldBefore = await heldValue();
      let told = await relay.call('variables_list').answer;
      while (told.startsWith('Studio is still working'))
        told = await relay.call('studio_wait', JSON.parse(/\{.*?\}/.exec(told)[0])).answer;
      // Earlier writes may still be queued and finish during this read. So the read is correct if it returns the value
      // from before the read, or any value written during it.
      const writtenMeanwhile = (await writtenValues()).slice(writtenBefore.length);
      reads.push({ told, held: [heldBefore, ...writtenMeanwhile] });
    }
    async function collect() {
      await studio.release(TOOL);
      while (!(await relay.call('studio_wait').answer).includes('No call is waiting'));
      for (const made of writes) made.seenBefore ??= nextId();
      const last = writes.at(-1);
      const isPromised = last?.told !== undefined && /the variable x|still working/.test(last.told) && last.run === run;
      if (isPromised && !last.isCancelled) states.push({ told: last.value, held: await heldValue() });
    }

    const actions = {
      async write({ value, cancel }) {
        const made = issue(value);
        if (cancel === 'no') return hear(made);
        if (cancel === 'in-flight') await sleep(3);
        if (cancel === 'after-the-answer') await made.answer;
        made.isCancelled = true;
        return relay.cancel(made.id);
      },
      together: (values) =>
        Promise.all(values.map((value) => Object.assign(issue(value), { together: values })).map(hear)),
      read,
      stall: () => studio.hold(TOOL),
      resume: () => studio.release(TOOL),
      collect,
      async restart() {
        // Block new requests by turning off Studio's agent access, so that the list of received requests is complete.
        await studio.setAccess(false);
        await noteReceived();
        await studio.crash();
        studio = await startStudio(home, { enabled: true });
        run++;
      },
    };
    for (const [name, given] of steps) await actions[name](given);
    await collect();
    await read();
    await noteReceived();
    await relay.stop();

    expect(states.filter((state) => state.told !== state.held)).toEqual([]);
    for (const { told, held } of reads) {
      const [listing] = told.split('\nNote:');
      expect(held).toContain(JSON.parse(listing).variables[0]?.defaultValue);
    }
    const ids = received.map(({ id }) => id);
    expect(ids).toEqual([...new Set(ids)].sort((a, b) => a - b));
    expect(ids.length).toBeGreaterThan(5);
    expect(writes.flatMap((made) => faultOf(made, writes, received, run) ?? [])).toEqual([]);
  },
);

/**
 * Returns an error message if the relay mishandled the write call `made`, for example by forwarding a retry to Studio.
 * `made` is a retry if it repeats the last write that Studio received, before the caller knows how that write ended.
 */
function faultOf(made, writes, received, lastRun) {
  const previous = received.findLast(({ id }) => id < made.id);
  const earlier = writes.find(({ id }) => id === previous?.id);
  // `earlier` is the last write that Studio received before `made`. `isSeen` is whether the caller knew the outcome of
  // `earlier` when it sent `made`, from the answer to either `earlier` or a retry of it.
  const sameCall = writes.filter(({ id, value }) => id >= earlier?.id && id < made.id && value === earlier.value);
  const isSeen = sameCall.some(({ seenBefore }) => seenBefore <= made.id);
  // Identical writes sent in parallel (marked by the same `together` value) do not count as retries of each other.
  const isSameTurn = made.together !== undefined && sameCall.some(({ together }) => together === made.together);
  const isRetry = earlier?.value === made.value && !isSeen && !isSameTurn && previous.run >= made.run;
  const wasSent = received.some(({ id }) => id === made.id);
  const label = `request ${made.id} (x = ${made.value}), told "${made.told}"`;

  if (isRetry) return wasSent ? `${label}: a retry, which ran again` : undefined;
  if (made.told?.includes('Nothing was sent')) return wasSent ? `${label}: it was sent` : undefined;
  const mayBeLost = made.run < lastRun;
  const isOwed = made.told?.includes('the variable x') || (made.told?.includes('still working') && !mayBeLost);
  return isOwed && !wasSent ? `${label}: it was never sent` : undefined;
}
