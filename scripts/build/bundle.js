import { build } from 'esbuild';
import { root } from '../root.js';
import { lazyChildProcess } from './lazy-child-process.js';
import { leanOclif } from './lean-oclif.js';

/**
 * Bundles the CLI as one CommonJS file of ASCII. A module behind `await import()` runs only once it is asked for.
 * @returns {Promise<{ code: string, inputs: string[] }>} `inputs` are the files that contributed code.
 */
export async function makeBundle() {
  const { outputFiles, metafile } = await build({
    absWorkingDir: root,
    entryPoints: ['src/main.ts'],
    bundle: true,
    write: false,
    metafile: true,
    platform: 'node',
    format: 'cjs',
    target: 'node20',
    minify: true,
    legalComments: 'none',
    lineLimit: 500,
    supported: {
      // A real import() would start Node's ES module loader, which a script from a code cache cannot use.
      'dynamic-import': false,
      // Lowered, String.raw's text becomes ordinary strings, which `toAscii` may escape.
      'template-literal': false,
    },
    alias: {
      // proper-lockfile makes and removes one folder, which needs none of graceful-fs's slow patching.
      'graceful-fs': 'node:fs',
      '@inquirer/external-editor': './scripts/build/no-editor.js',
    },
    // oclif asks for it only to run commands from their source.
    external: ['typescript'],
    define: { 'import.meta.url': 'importMeta.url' },
    banner: {
      js: "'use strict';const importMeta={get url(){return require('node:url').pathToFileURL(__filename).href}};",
    },
    plugins: [leanOclif, lazyChildProcess],
    logLevel: 'warning',
  });
  const inputs = Object.values(metafile.outputs).flatMap((output) => Object.entries(output.inputs));
  return {
    code: toAscii(outputFiles.map((file) => file.text).join('')),
    inputs: inputs.filter(([, { bytesInOutput }]) => bytesInOutput > 0).map(([file]) => file),
  };
}

/**
 * esbuild escapes strings but not regular expressions. One wide character would double the source's size in memory.
 * @param {string} code
 */
function toAscii(code) {
  return code.replace(/\\\\|\\?([\u0080-\uffff])/g, (match, /** @type {string | undefined} */ wide) =>
    wide ? `\\u${wide.charCodeAt(0).toString(16).padStart(4, '0')}` : match,
  );
}
