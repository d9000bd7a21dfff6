import os from 'node:os';
import { defineConfig } from 'vitest/config';

/** Suites left out of the default test run, as they install software or need Wine. Run one with `--mode NAME`. */
const SEPARATE = ['package', 'real-clients', 'windows'];
/** Suites that run real agent clients or Wine, whose own timeouts can expire on a busy machine. */
const THIRD_PARTY = ['real-clients', 'windows'];

export default defineConfig(({ mode }) => ({
  test: {
    include: [SEPARATE.includes(mode) ? `test/${mode}/**/*.test.ts` : 'test/**/*.test.ts'],
    exclude: SEPARATE.filter((suite) => suite !== mode).map((suite) => `test/${suite}/**`),
    // Many tests wait for a child process or a time limit, so there are more workers than cores.
    maxWorkers: os.availableParallelism() + 1,
    // Test files can share loaded modules, because no module keeps state. That saves a fifth of the test run's time.
    isolate: false,
    // A retry would hide a race in our own code, so only the suites that run other makers' programs get one.
    retry: process.env.CI && THIRD_PARTY.includes(mode) ? 1 : 0,
    // These long timeouts only catch hangs. Some tests start a hundred processes, and the machine may be busy.
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
}));
