import { draftHost, emptyDraft } from '../../../src/changes/draft.ts';
import { clientOf } from '../../../src/clients/index.ts';
import { observeClient } from '../../../src/clients/observe.ts';
import { createReader } from '../../../src/clients/reading/reader.ts';
import { atScope } from '../../../src/clients/resolving/at-scope.ts';
import { pathOf } from '../../../src/clients/resolving/definitions.ts';
import { Secret } from '../../../src/model/secret.ts';
import { BUILT_IN_TOOLS } from '../../../src/model/of-studio/tools.ts';
import { connectStep } from '../../../src/repairs/connect.ts';
import { withClientFixes } from '../../../src/repairs/index.ts';
import { draftEdits } from '../../../src/workflows/changing/draft-edits.ts';
import { makeHost } from '../../support/host.ts';
import { judgeAndJoin } from '../../support/judge.ts';

export const TOKEN = 'Kq3vXw9LmT2pRz7YbN4cHd8FgJ5sAe1UoWi6Bt0MnCx';
export const URL = 'http://127.0.0.1:20001/mcp';
export const OLD_URL = 'http://127.0.0.1:20002/mcp';
export const AUTH = { Authorization: `Bearer ${TOKEN}` };
export const STALE = { Authorization: 'Bearer 0ld0ld0ld0ld0ld0ld0ld0ld0ld0ld0ld0ld0ld0ld0' };
export const STUDIO = 'C:\\Program Files\\NarraLeaf Studio\\NarraLeaf Studio.exe';

const RELAY = 'C:\\My Data\\relay\\narraleaf.exe';

export const holding = (narraleaf) => ({ mcpServers: { narraleaf } });

/** Simulates a machine with one client and a running Studio. No connection is made, and all edits stay in memory. */
export function machineWith(
  id,
  {
    platform = 'win32',
    cwd = 'novel',
    files = {},
    folders = [],
    env,
    hasStudio = true,
    relayFails,
    transportFlag,
  } = {},
) {
  const { host, write, folder } = makeHost(platform, { env, cwd });
  for (const name of [cwd, ...folders]) folder(name);
  for (const [file, content] of Object.entries(files)) write(file, content);
  const client = clientOf(id);
  const profileDir = folder('profile');
  const link = {
    profileDir,
    standardProfileDir: profileDir,
    port: 20_001,
    token: new Secret(TOKEN),
    endpoint: 'serving',
  };
  const evidence = {
    link,
    tools: BUILT_IN_TOOLS,
    relay: platform === 'win32' ? { file: write(RELAY, '') } : undefined,
    relayFails,
    transportFlag,
    activity: { connections: [], events: [] },
    exposure: { get: () => 'outside' },
    executable: hasStudio && platform === 'win32' ? write(STUDIO, '') : undefined,
  };
  let draft = emptyDraft(host);
  const observe = () => observeClient(createReader(draftHost(draft)), client, link);
  const findings = () => withClientFixes(judgeAndJoin([observe()], evidence, true), evidence);
  const apply = (edits) => {
    const drafted = draftEdits(draft, edits, link);
    if (!drafted.ok) throw new Error(drafted.cause);
    ({ draft } = drafted);
  };

  return {
    host,
    observe,
    findings,
    apply,
    /** Each failure and warning, as `status id`. */
    problems: () =>
      findings()
        .filter(({ status }) => status === 'fail' || status === 'warn')
        .map(({ status, id: finding }) => `${status} ${finding}`),
    setUp(transport) {
      for (let steps = 0; steps < 8; steps += 1) {
        const state = observe();
        const { server } = atScope(state.reader, client, 'user', link);
        const step = connectStep(state, server, { destination: state.destinations.user, transport }, evidence);
        if (step.kind !== 'write') return step.obstacle ?? step.kind;
        apply([
          { kind: 'set', target: step.definition.source.target, path: pathOf(step.definition), value: step.value },
        ]);
      }
      return 'endless';
    },
    /** Applies the fixes that the findings offer, one at a time, diagnosing again after each. */
    repair() {
      for (let rounds = 0; rounds < 8; rounds += 1) apply(findings().find(({ fix }) => fix)?.fix.edits ?? []);
    },
    /** The text of each file that has been written, keyed by a path such as `~/.cursor/mcp.json`. */
    written: () =>
      Object.fromEntries(
        draft.files.map(({ target, bytes }) => [
          target.file.replace(host.home, '~').replaceAll('\\', '/'),
          bytes.toString(),
        ]),
      ),
    entry: () => observe().everywhere.servers[0].raw,
  };
}
