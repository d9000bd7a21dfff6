import { EventEmitter, once } from 'node:events';

/** Keeps requests waiting, by tool or MCP method, until a test lets them go. */
export function makeHolds() {
  const waiting = new Map();
  const arrivals = new EventEmitter().setMaxListeners(0);
  return {
    hold(key) {
      if (!waiting.has(key)) waiting.set(key, []);
    },
    release(key) {
      for (const resume of waiting.get(key) ?? []) resume();
      waiting.delete(key);
    },
    async whenHeld({ key, count }) {
      while ((waiting.get(key)?.length ?? 0) < count) await once(arrivals, 'arrival');
    },
    async pass(key) {
      if (!waiting.has(key)) return;
      await new Promise((resume) => {
        waiting.get(key).push(resume);
        arrivals.emit('arrival');
      });
    },
  };
}
