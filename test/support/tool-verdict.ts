import { judgeFolders } from '../../src/checks/judged-client.ts';
import { callLimitOf } from '../../src/clients/tools/call-limit.ts';
import { clientOf } from '../../src/clients/index.ts';
import { observeClient } from '../../src/clients/observe.ts';
import { createReader } from '../../src/clients/reading/reader.ts';
import { Secret } from '../../src/model/secret.ts';
import { currentHost } from '../../src/platform/host.ts';
import { BUILT_IN } from './stand-in/tools.js';
import { judgeAndJoin } from './judge.ts';

export const TOOLS = BUILT_IN.map(({ name, write }) => ({ name, readOnly: !write }));

/**
 * Returns what `doctor` predicts for a client run in `cwd`: the tools it can use, the findings and its call timeout.
 */
export function ourToolVerdict(home, id, { cwd, env }, facts) {
  const reader = createReader({ ...currentHost(), home: home.dir, cwd, env: { ...home.env, ...env } });
  const { profileDir } = home;
  const token = new Secret(facts.TOKEN);
  const link = { profileDir, standardProfileDir: profileDir, port: facts.PORT, token, endpoint: 'serving' };
  const evidence = { link, tools: TOOLS, activity: { connections: [], events: [] }, exposure: new Map() };
  const client = clientOf(id);
  const state = observeClient(reader, client, link);
  const { best, works } = judgeFolders(state, evidence).here;
  const accessTo = works ? client.toolUse.access(reader, best.server, cwd) : () => ({ verdict: 'hidden' });
  return {
    verdicts: Object.fromEntries(TOOLS.map((tool) => [tool.name, accessTo(tool).verdict])),
    findings: judgeAndJoin([state], evidence, true),
    limitMs: best && callLimitOf(reader, client, best.server, cwd).ms,
  };
}
