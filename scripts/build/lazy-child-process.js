/**
 * A healthy run starts no program, yet importing `node:child_process` costs it about 2% of its time. This loads it when
 * one of its members is read.
 * @type {import('esbuild').Plugin}
 */
export const lazyChildProcess = {
  name: 'lazy-child-process',
  setup(build) {
    build.onResolve({ filter: /^node:child_process$/ }, ({ path, namespace }) =>
      namespace === 'lazy' ? undefined : { path, namespace: 'lazy' },
    );
    // To make an ES module of it, esbuild copies its own members and keeps its prototype. So the prototype answers.
    build.onLoad({ filter: /^/, namespace: 'lazy' }, ({ path }) => ({
      contents: `module.exports = Object.create(new Proxy({}, { get: (_, key) => require('${path}')[key] }));`,
    }));
  },
};
