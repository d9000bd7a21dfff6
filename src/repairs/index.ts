import type { Subject } from '../checks/check.ts';
import { checkCcSwitch } from '../checks/clients/cc-switch.ts';
import { crashFinding } from '../checks/crash.ts';
import type { Evidence } from '../checks/evidence.ts';
import type { Finding, FindingId } from '../checks/finding.ts';
import { fieldsOf } from '../clients/resolving/definitions.ts';
import { startWaitEdit } from '../clients/tools/start-wait.ts';
import type { Fix } from '../model/edit.ts';
import { additionFix, raiseTimeoutFix, removalFix, removalEdits, rewriteFix, sharedFileConsent } from './fixes.ts';
import { misplacedFix } from './misplaced.ts';
import { namesakeConsents } from './namesake.ts';
import { liftRuleFix, preApprovalFix } from './tool-rules.ts';
import { newerStudioFix } from './newer-studio.ts';
import { renameFix } from './rename.ts';
import { isTooOld } from '../clients/version.ts';
import { awayFromHttpFix, avoidLimitFix } from './transport.ts';

type FixMaker<Id extends FindingId> = (finding: Finding<Id>, subject: Subject, evidence: Evidence) => Fix | undefined;

/**
 * Maps the id of each diagnosed problem to the function that plans its repair for `--fix`. Problems inside a server's
 * config entry, such as a wrong port, are not listed here: `rewriteFix` repairs those.
 */
const CLIENT_REPAIRS: { readonly [Id in FindingId]?: FixMaker<Id> } = {
  'client.config-unreadable': ({ details }, { mendable }, { codePage }) =>
    mendable && {
      kind: 'edit',
      edits: [
        { kind: 'mend', target: mendable.target, encoding: details.encoding === codePage ? codePage : undefined },
      ],
      consent: sharedFileConsent(mendable),
    },
  'client.disabled': (_, { server }) => server?.block?.clear && { kind: 'edit', edits: server.block.clear },
  'client.outdated': (_, subject, evidence) =>
    isTooOld(subject.state, 'stdio') ? undefined : awayFromHttpFix(subject, evidence),
  'client.argument-split': (_, subject, evidence) => awayFromHttpFix(subject, evidence),
  'bridge.old-studio': ({ details }, { state, server }, evidence) =>
    server && newerStudioFix(state, server, details.running, evidence),
  'client.not-configured': (_, { state }, evidence) => additionFix(state, evidence),
  'client.local-scope': (_, { state, server, definitions = [], faults }, evidence) =>
    additionFix(state, evidence, {
      raw: server && fieldsOf(server.top),
      faults,
      moreEdits: removalEdits(state, definitions),
    }),
  'client.shadowed': (_, { state, definitions = [] }) => removalFix(state, definitions),
  'client.entry-misplaced': (_, { state }, evidence) => misplacedFix(state, evidence),
  'client.unchecked': ({ details }, subject, evidence) =>
    details.reason === 'wsl' ? awayFromHttpFix(subject, evidence) : undefined,
  'client.call-limit': ({ details }, subject, evidence) =>
    avoidLimitFix(subject, evidence) ?? (details.cure === 'setting' ? raiseTimeoutFix(subject) : undefined),
  'client.tool-cap': (_, subject, evidence) => avoidLimitFix(subject, evidence),
  'client.result-limit': (_, subject, evidence) => avoidLimitFix(subject, evidence),
  'client.start-wait': (_, { state, server }) => {
    const edit = server && startWaitEdit(state.reader, state.client, server);
    return edit && { kind: 'edit', edits: [edit], consent: sharedFileConsent(edit) };
  },
  'client.tools-hidden': (_, { state, rule, stopsAllCalls }) => rule && liftRuleFix(state, rule, !stopsAllCalls),
  'client.calls-refused': (_, { state, server, rule, folder }) =>
    (server && preApprovalFix(state, server, folder)) ?? (rule && liftRuleFix(state, rule, false)),
  'network.proxy': ({ status, details }, subject, evidence) =>
    status === 'fail' || details.version !== undefined ? awayFromHttpFix(subject, evidence) : undefined,
};

export function withClientFixes(findings: readonly Finding[], evidence: Evidence): Finding[] {
  const planned = findings.flatMap((finding) => {
    const { subject } = finding;
    if (!subject) return [finding];
    try {
      return [{ ...finding, fix: withNamesakeConsent(fixFor(finding, subject, evidence), subject, evidence) }];
    } catch (error) {
      return [finding, crashFinding(subject.state.id, error, subject.state.id)];
    }
  });
  const repairable = planned.flatMap(({ fix, clients = [] }: Finding) => (fix ? clients : []));
  const { changedClients = [] } = evidence;
  return [...planned, ...checkCcSwitch(evidence, changedClients.length > 0 ? changedClients : repairable)];
}

/**
 * Marks a fix as needing the user's consent if it edits a server entry named like `narraleaf` that points to another
 * computer. The report then does not claim that `--yes` will apply the fix.
 */
function withNamesakeConsent(fix: Fix | undefined, { state }: Subject, { link }: Evidence): Fix | undefined {
  if (fix?.kind !== 'edit' || fix.consent) return fix;
  const [consent] = namesakeConsents(state.reader, fix.edits, link);
  return consent ? { ...fix, consent } : fix;
}

function fixFor(finding: Finding, subject: Subject, evidence: Evidence): Fix | undefined {
  const repair = CLIENT_REPAIRS[finding.id] as FixMaker<FindingId> | undefined;
  if (repair) return repair(finding, subject, evidence);
  const { state, server, faults: [fault] = [] } = subject;
  // We do not edit a config entry that a plugin provides or that the app imports from another app. Instead, a new entry
  // in the app's own config file overrides it.
  if (fault?.definition.source.plugin !== undefined || fault?.definition.source.imported)
    return additionFix(state, evidence);
  if (server && state.client.dialect.refusesName?.(server.name)) return renameFix(state, server);
  return server && fault && rewriteFix(state, server, fault, evidence);
}
