import type { Host } from '../../platform/host.ts';
import { pathsOf } from '../../platform/paths.ts';
import type { Profile } from '../profile.ts';

const ROTATIONS = ['main.log', 'main.1.log', 'main.2.log', 'main.3.log', 'main.4.log', 'main.5.log'];

export function logFolder(host: Host, profile: Profile): string {
  return pathsOf(host).join(profile.dir, 'logs');
}

/** The paths of Studio's rotated log files, newest first. Studio rotates main.log before it passes 5 MiB. */
export function logRotations(host: Host, folder: string): string[] {
  return ROTATIONS.map((name) => pathsOf(host).join(folder, name));
}
