import type { ClientState } from '../../clients/observe.ts';
import type { Finding } from '../../model/finding.ts';
import { guarded } from '../guarded.ts';
import { ccSwitchFindings } from './cc-switch.ts';
import { connectedFindings } from './connected.ts';
import { disabledFindings } from './disabled.ts';
import { entryFindings } from './entries.ts';
import type { Evidence } from './evidence.ts';
import { exposureFindings } from './exposure.ts';
import { localScopeFindings } from './local-scope.ts';
import { misplacedFindings } from './misplaced.ts';
import { notConfiguredFindings } from './not-configured.ts';
import { proxyFindings } from './proxy.ts';
import { shadowedFindings } from './shadowed.ts';
import { openCase, type Case } from './standing.ts';
import { unreadableFindings } from './unreadable.ts';

/** In the order in which their fixes are tried. */
const CHECKS: readonly ((subject: Case) => Finding[])[] = [
  localScopeFindings,
  entryFindings,
  shadowedFindings,
  misplacedFindings,
  disabledFindings,
  proxyFindings,
  exposureFindings,
];

/** `named`: the author asked about exactly these clients. A file that two clients share yields a finding for each. */
export function judgeClients(states: readonly ClientState[], evidence: Evidence, named: boolean): Finding[] {
  const cases: Case[] = [];
  const findings = states.flatMap((state) =>
    guarded(
      state.id,
      () => {
        const subject = openCase(state, evidence);
        const found = judgeClient(subject);
        cases.push(subject);
        return found;
      },
      state.id,
    ),
  );
  const repairable = findings.flatMap(({ fix, clients = [] }) => (fix ? clients : []));
  return [...findings, ...notConfiguredFindings(cases, named), ...ccSwitchFindings(evidence, repairable)];
}

function judgeClient(subject: Case): Finding[] {
  const unreadable = unreadableFindings(subject);
  // With one of its main files unread, whatever else we said of the client would be a guess.
  const isMainFileUnread = subject.everywhere.outlook.damaged.some(({ source }) => !source.optional);
  if (isMainFileUnread) return subject.here.works ? [...connectedFindings(subject), ...unreadable] : unreadable;
  const findings = withoutRepeats([...unreadable, ...CHECKS.flatMap((check) => check(subject))]);
  return findings.some(({ status }) => status === 'fail') ? findings : [...connectedFindings(subject), ...findings];
}

/** The same fault is met once from every folder that it affects. The first sighting is from the working folder. */
function withoutRepeats(findings: readonly Finding[]): Finding[] {
  const unique = new Map<string, Finding>();
  for (const finding of findings) {
    const key = JSON.stringify([finding.id, finding.scope, finding.file, finding.details]);
    const earlier = unique.get(key);
    if (!earlier || (finding.status === 'fail' && earlier.status !== 'fail')) unique.set(key, finding);
  }
  return [...unique.values()];
}
