import { SCHEMA_VERSION } from '../../src/report/output.ts';
import { createContext } from '../../src/workflows/context.ts';
import { doctor } from '../../src/workflows/doctor/index.ts';
import { hostIn } from './changes.ts';
import { diagnose, withFindings } from './clients.ts';
import { holdToSchema } from './json-schema.ts';

/**
 * Runs `doctor --json` in the test's own process, which is much faster than starting the CLI. Use it for tables of
 * cases that check findings. Under `npm run test:exe`, it starts the built executable instead.
 */
export async function diagnoseInProcess(home, { cwd = home.dir, env = {} } = {}) {
  if (process.env.NARRALEAF_TEST_EXE) return diagnose(home, [], { cwd, env });
  const host = { ...hostIn(home), cwd: home.at(cwd), env: { ...home.env, ...env } };
  const result = await doctor(createContext({ json: true }, host), { json: true });
  const json = JSON.parse(JSON.stringify({ schemaVersion: SCHEMA_VERSION, ...result.json }));
  holdToSchema(['doctor', '--json'], json);
  return withFindings({ exit: result.exit, json });
}
