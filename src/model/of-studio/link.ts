import type { Secret } from '../secret.ts';

export const SERVER_NAME = 'narraleaf';
export const BRIDGE_FLAG = '--mcp-stdio';
export const DEFAULT_PORT = 47_219;
/** Studio's default port before version 2 of its settings file. */
export const OLD_DEFAULT_PORT = 54_080;

export interface StudioLink {
  readonly profileDir: string;
  /** The profile folder that Studio's stdio bridge reads when it is not given `--user-data-dir`. */
  readonly standardProfileDir: string;
  /** The port that Studio answers on, or else the port in its settings. Absent when the settings are unknown. */
  readonly port?: number;
  readonly token?: Secret;
  /** `serving`: Studio accepted the token. `refusing`: Studio rejected the token. `absent`: no Studio answered. */
  readonly endpoint: 'serving' | 'refusing' | 'absent';
  /** The folders of the projects that Studio has open, as paths on this system. Absent when Studio did not say. */
  readonly openProjects?: readonly string[];
}

export function endpointUrl(port: number): string {
  return `http://127.0.0.1:${port}/mcp`;
}
