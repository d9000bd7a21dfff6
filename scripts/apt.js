import { execa } from 'execa';

/**
 * Installs Debian packages. If not run as root, throws an error that tells the user which ones to install.
 * @param {string} title A name for the packages, shown in messages.
 * @param {string[]} packages
 */
export async function aptInstall(title, packages) {
  if (process.getuid?.() !== 0)
    throw new Error(`Install ${title} (on Debian: ${packages.join(', ')}), then try again.`);
  process.stderr.write(`Installing ${title}...\n`);
  const apt = execa({ env: { DEBIAN_FRONTEND: 'noninteractive' } });
  await apt`apt-get update`;
  await apt`apt-get install --yes --no-install-recommends ${packages}`;
}
