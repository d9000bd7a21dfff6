import { build, transform } from 'esbuild';
import { root } from '../root.js';
import { LAZY, lazyModules } from './lazy-modules.js';
import { WRAPPED, wrappedLibraries } from './wrapped-libraries.js';

/** @type {import('esbuild').CommonOptions} */
const OUTPUT = {
  platform: 'node',
  format: 'cjs',
  target: 'node20',
  legalComments: 'none',
  sourcesContent: false,
  logLevel: 'warning',
  supported: {
    // Compile import() to require(). A script loaded from a V8 code cache cannot use Node's ES module loader.
    'dynamic-import': false,
    // Compile template literals to plain strings. We later escape all non-ASCII characters in the bundle, which would
    // change the value of a `String.raw` template.
    'template-literal': false,
  },
};

/** @type {import('esbuild').BuildOptions} */
const BUNDLING = {
  ...OUTPUT,
  absWorkingDir: root,
  bundle: true,
  // Minify identifiers so that the bundle loads faster. Otherwise esbuild wraps each module in an object keyed by the
  // module's path, and V8 must create a hidden class for each of those objects.
  minifyIdentifiers: true,
  sourcemap: 'inline',
  alias: {
    // Replace graceful-fs with plain `fs`, because graceful-fs is slow to load: it patches `fs`. The library that
    // imports it, proper-lockfile, only creates and removes one folder, and needs no patches.
    'graceful-fs': 'node:fs',
    '@inquirer/external-editor': './scripts/build/no-editor.js',
    debug: './scripts/build/no-debug.cjs',
  },
  define: { 'import.meta.url': 'importMeta.url' },
};

/**
 * The opening text of a function that wraps the whole bundle. If the bundle is loaded with `require`, the function runs
 * at once. If it is loaded with `vm.Script`, the function is returned for bin/compile.js to call. The wrapper is added
 * at build time because adding it at start-up would copy the whole source string.
 */
const WRAPPER =
  '(run=>this===globalThis?run:run(module,require,__filename,__dirname))(function(module,require,__filename,__dirname){';

/**
 * Bundles the CLI into one ASCII-only CommonJS file. Modules loaded with `await import()` still run only on demand.
 * @returns {Promise<{ code: string, map: string, inputs: string[] }>} `inputs` are the files that contributed code.
 */
export async function makeBundle() {
  /** @type {import('esbuild').Metafile[]} */
  const metafiles = [];
  const { outputFiles, metafile } = await build({
    ...BUNDLING,
    entryPoints: ['src/main.ts'],
    write: false,
    metafile: true,
    // oclif requires TypeScript only to run uncompiled commands, which the bundle never does.
    external: ['typescript'],
    plugins: [lazyModules, wrappedLibraries(BUNDLING, metafiles)],
  });
  // Escape non-ASCII characters before minifying. Escaping afterwards would shift the columns in the long minified
  // lines, and so break the source map.
  const { code, map } = await transform(toAscii(outputFiles.map((file) => file.text).join('')), {
    ...OUTPUT,
    minify: true,
    lineLimit: 500,
    sourcemap: 'external',
    logLevel: 'error',
    banner: `${WRAPPER}'use strict';const importMeta={get url(){return require('node:url').pathToFileURL(__filename).href}};`,
    footer: '})',
  });
  const inputs = [metafile, ...metafiles]
    .flatMap(({ outputs }) => Object.values(outputs))
    .flatMap((output) => Object.entries(output.inputs));
  return {
    code,
    map: withoutBuildFolders(map),
    inputs: inputs
      .filter(([file, { bytesInOutput }]) => bytesInOutput > 0 && !file.startsWith(LAZY) && !file.startsWith(WRAPPED))
      .map(([file]) => file),
  };
}

/**
 * Strips the build machine's folders from the source map's paths. A symlinked node_modules would put them there.
 * @param {string} text
 */
function withoutBuildFolders(text) {
  /** @type {{ sources: string[] }} */
  const map = JSON.parse(text);
  return JSON.stringify({ ...map, sources: map.sources.map((file) => file.replace(/^.*?(?=node_modules\/)/, '')) });
}

/**
 * Escapes the non-ASCII characters that esbuild leaves in regexes. Even one such character can make V8 store the whole
 * source as UTF-16.
 * @param {string} code
 */
function toAscii(code) {
  return code.replace(/\\\\|\\?([\u0080-\uffff])/g, (match, /** @type {string | undefined} */ wide) =>
    wide ? `\\u${wide.charCodeAt(0).toString(16).padStart(4, '0')}` : match,
  );
}
