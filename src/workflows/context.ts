import type { Host } from '../platform/host.ts';
import type { Terminal, View } from '../report/terminal.ts';
import type { Profile } from '../studio/profile.ts';

/** What every workflow starts from. */
export interface Context extends View {
  readonly host: Host;
  readonly terminal: Terminal;
  readonly profile: Profile;
  /** This program's version. */
  readonly version: string;
}
