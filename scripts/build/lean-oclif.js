import fs from 'node:fs/promises';

/** An import, or a namespace exported again, as TypeScript compiles it. Its members are always read with a dot. */
const COMPILED_IMPORT = /^((?:const |var |exports\.)\w+ = )((?:__import\w+\()?require\("[^"]+"\)\)?);$/gm;

const ON_FIRST_USE =
  'function onFirstUse(load) { let loaded; return new Proxy({}, { get: (_, key) => (loaded ??= load())[key] }); }';

/**
 * oclif loads its help, templates, spinners, globbing and plugin search before every command. This makes each of its
 * imports wait until it is used, so a run pays only for what it needs.
 * @type {import('esbuild').Plugin}
 */
export const leanOclif = {
  name: 'lean-oclif',
  setup(build) {
    build.onLoad({ filter: /@oclif[\\/]core[\\/]lib[\\/].*\.js$/ }, async ({ path }) => {
      const source = await fs.readFile(path, 'utf8');
      const lean = source
        .replace(COMPILED_IMPORT, '$1onFirstUse(() => $2);')
        // It loads semver to repeat the check in bin/node-version.js.
        .replace(/^checkNodeVersion\(\);$/m, '');
      return { contents: `${lean}\n${ON_FIRST_USE}` };
    });
  },
};
