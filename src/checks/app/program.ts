import { isTooOld } from '../../clients/version.ts';
import type { Check, Found } from '../check.ts';
import { locationOf, workingServer, type JudgedClient } from '../judged-client.ts';
import { programFindings } from './program.text.ts';

type OwnFinding = Found<typeof programFindings>;

export const appProgramCheck = { findings: programFindings, client: checkProgram } satisfies Check;

function checkProgram({ state, evidence, here }: JudgedClient): OwnFinding[] {
  const server = workingServer(here);
  if (!server) return [];
  const { client, reader, version } = state;
  const { entry } = server;
  const wrapper = entry.kind === 'http' ? entry.wrapper : undefined;
  const about = { ...locationOf(state, server.top.source), subject: { state, server } };
  const findings: OwnFinding[] = [];

  if (version !== undefined && isTooOld(state, entry.kind === 'http' && !wrapper ? 'http' : 'stdio')) {
    // If the client has connected anyway, warn instead of failing. `version` is that of its CLI, and the user may be
    // running its desktop app or editor extension, which can be newer.
    const hasConnected = evidence.activity.connections.some((each) => client.logName.test(each.client));
    findings.push({ id: 'client.outdated', status: hasConnected ? 'warn' : 'fail', ...about, details: { version } });
  }
  const elsewhere = client.runsInContainerOrWsl?.(reader, here.folderView.folder);
  if (elsewhere) {
    const { file, where, key } = elsewhere;
    const details = file === undefined ? { where, variable: key } : { where, key };
    findings.push({ id: 'client.runs-elsewhere', status: 'warn', clients: [state.id], file, details });
  }
  const isSplit = client.splitsArguments && reader.host.platform === 'win32';
  if (isSplit && wrapper?.launch.args.some((arg) => arg.includes(' '))) {
    findings.push({ id: 'client.argument-split', status: 'warn', ...about, details: {} });
  }
  return findings;
}
