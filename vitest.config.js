import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    // These need real clients or Wine, and have their own npm scripts.
    exclude: ['test/real-clients/**', 'test/windows/**'],
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
