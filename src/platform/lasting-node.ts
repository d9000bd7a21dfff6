import type { Host } from './host.ts';
import { isSamePath } from './paths.ts';
import { findProgram } from './processes/programs.ts';
import { atPrompt } from './terminal/invocation.ts';

/** Folders on PATH that last for one shell or one project. */
const PASSING_FOLDER = /[\\/](?:fnm_multishells|node_modules)[\\/]/;

/**
 * For each package manager: the part of a path that names one version of Node.js, and the link that replaces that part.
 * The manager points the link at the new version on an update. `$1` is the path's own slash.
 * The shims of Volta and asdf are no use here: they pick a version by the working folder, which the agent app chooses.
 */
const MANAGERS_LINKS: readonly (readonly [versioned: RegExp, link: string])[] = [
  // Homebrew
  [/(\/)Cellar\/(node[^/]*)\/[^/]+(?=\/)/, '$1opt$1$2'],
  // fnm
  [/([\\/])node-versions[\\/][^\\/]+[\\/]installation(?=[\\/])/, '$1aliases$1default'],
  // nvm, with NVM_SYMLINK_CURRENT set
  [/(\/)versions\/node\/[^/]+(?=\/)/, '$1current'],
  // mise, which has a link for the newest version, and one for each major version
  [/(\/)installs\/node\/[^/]+(?=\/)/, '$1installs/node/latest'],
  [/(\/)installs\/node\/(\d+)\.[^/]+(?=\/)/, '$1installs/node/$2'],
  // Scoop
  [/([\\/])(apps[\\/]nodejs[^\\/]*)[\\/][^\\/]+(?=[\\/])/i, '$1$2$1current'],
  // Snap
  [/(\/)snap\/node\/\d+(?=\/)/, '$1snap/node/current'],
];

/**
 * A path to the `running` Node.js that outlives an update, or else `running` itself. A link counts only if it leads to
 * the running Node.js now. nvm-windows and most installers put their link on PATH.
 */
export function lastingNode(host: Host, running: string): string {
  const { realPath } = host.files;
  const real = realPath(running);
  const links = MANAGERS_LINKS.flatMap(([versioned, link]) =>
    versioned.test(real) ? real.replace(versioned, link) : [],
  );
  const onPath = findProgram(atPrompt(host), 'node');
  const candidates = [onPath, ...links, running].filter((path) => path !== undefined);
  const isLink = (path: string): boolean => !isSamePath(host, path, real) && isSamePath(host, realPath(path), real);
  return candidates.find((path) => !PASSING_FOLDER.test(path) && isLink(path)) ?? real;
}
