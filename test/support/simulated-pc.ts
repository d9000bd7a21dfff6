import { createContext } from '../../src/workflows/context.ts';
import { doctor } from '../../src/workflows/doctor/index.ts';
import { withFindings } from './clients.ts';
import { makeHost } from './host.ts';

export const SETTINGS_FILE = 'AppData\\Roaming\\NarraLeaf Studio\\agent-mcp.json';
export const SETTINGS = {
  schemaVersion: 2,
  enabled: false,
  port: 23_456,
  token: 'real-token-0123456789-abcdefghij-ABCDEFGHIJ',
};

/**
 * A simulated Windows host on which `doctor` runs in the test's process. Studio's settings there have agent access
 * switched off (`enabled: false`), so `doctor` connects to no port.
 */
export function makeSimulatedPc(options = {}) {
  const pc = makeHost('win32', options);
  pc.write(SETTINGS_FILE, SETTINGS);
  const context = (flags = {}) => createContext({ json: true, lang: 'en', ...flags }, pc.host);
  async function diagnose(clients = []) {
    const { exit, json } = await doctor(context(), { json: true, clients });
    return withFindings({ exit, json: JSON.parse(JSON.stringify(json)) });
  }
  return { ...pc, context, diagnose };
}
