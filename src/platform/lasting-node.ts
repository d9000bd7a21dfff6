import type { Host } from './host.ts';
import { isSamePath } from './paths.ts';
import { findProgram } from './processes/programs.ts';
import { withShellEnvironment } from './terminal/invocation.ts';

/** Matches PATH folders that are valid for only one shell session (fnm) or one project (node_modules). */
const TEMPORARY_FOLDER = /[\\/](?:fnm_multishells|node_modules)[\\/]/;

/**
 * For each Node.js version manager: a regex for the version-specific part of Node's path, and its replacement, a
 * symlink that the manager keeps current across updates. Volta and asdf are left out, because their shims pick a
 * Node.js version by the working folder, which the agent app chooses.
 */
const VERSION_MANAGER_LINKS: readonly (readonly [versioned: RegExp, link: string])[] = [
  // Homebrew links opt/node to the installed version, such as Cellar/node/22.1.0.
  [/(\/)Cellar\/(node[^/]*)\/[^/]+(?=\/)/, '$1opt$1$2'],
  // The fnm version manager links aliases/default to a folder such as node-versions/v22.1.0/installation.
  [/([\\/])node-versions[\\/][^\\/]+[\\/]installation(?=[\\/])/, '$1aliases$1default'],
  // nvm links `current` to versions/node/v22.1.0, but only if NVM_SYMLINK_CURRENT is set.
  [/(\/)versions\/node\/[^/]+(?=\/)/, '$1current'],
  // The mise version manager links installs/node/latest and installs/node/22 to installs/node/22.1.0.
  [/(\/)installs\/node\/[^/]+(?=\/)/, '$1installs/node/latest'],
  [/(\/)installs\/node\/(\d+)\.[^/]+(?=\/)/, '$1installs/node/$2'],
  // The Scoop installer links apps\nodejs\current to the installed version, such as apps\nodejs\22.1.0.
  [/([\\/])(apps[\\/]nodejs[^\\/]*)[\\/][^\\/]+(?=[\\/])/i, '$1$2$1current'],
  // Snap links snap/node/current to the installed revision, such as snap/node/1234.
  [/(\/)snap\/node\/\d+(?=\/)/, '$1snap/node/current'],
];

/**
 * Finds a path to Node.js that will survive a Node.js update, such as a version manager's symlink or the `node` on
 * PATH. The path must now resolve to the same executable as `running`. If no such path exists, returns `running`.
 */
export function lastingNode(host: Host, running: string): string {
  const { realPath } = host.files;
  const real = realPath(running);
  const links = VERSION_MANAGER_LINKS.flatMap(([versioned, link]) =>
    versioned.test(real) ? real.replace(versioned, link) : [],
  );
  const onPath = findProgram(withShellEnvironment(host), 'node');
  const candidates = [onPath, ...links, running].filter((path) => path !== undefined);
  const isLink = (path: string): boolean => !isSamePath(host, path, real) && isSamePath(host, realPath(path), real);
  return candidates.find((path) => !TEMPORARY_FOLDER.test(path) && isLink(path)) ?? real;
}
