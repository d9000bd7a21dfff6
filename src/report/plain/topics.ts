import type { FindingId } from '../../checks/finding.ts';
import type { AppTopic } from '../../messages/plain/apps.ts';
import type { StudioTopic } from '../../messages/plain/studio.ts';

/** Selects the beginner-friendly message for a finding. `'own'` selects the finding's regular message instead. */
export type PlainTopic = StudioTopic | AppTopic | 'own';

/**
 * Picks a finding's beginner-friendly message. `details` may be empty, because the `explain` command can describe a
 * fault without having detected it.
 */
type Chooser = (details: Readonly<Record<string, unknown>>, hasApp: boolean) => PlainTopic;

const TOPICS: Record<FindingId, PlainTopic | Chooser> = {
  'studio.listening': 'listening',
  'studio.not-found': ({ reason = 'no-profile', installed }) => {
    if (reason !== 'no-profile') return 'noSettings';
    return installed ? 'closed' : 'notInstalled';
  },
  'studio.not-running': ({ uncertain }) => (uncertain ? 'perhapsClosed' : 'closed'),
  'studio.access-off': ({ serving }) => (serving ? 'notServing' : 'accessOff'),
  'studio.writes-off': 'writesOff',
  'studio.not-serving': 'notServing',
  'studio.token-rejected': 'stuck',
  'studio.not-answering': 'stuck',
  'studio.unrecognised': 'tooNew',
  'studio.settings-unreadable': ({ running }) => (running === 'yes' ? 'damagedOpen' : 'damagedClosed'),
  'studio.settings-inaccessible': ({ cause }) => (cause === 'held' ? 'own' : 'inaccessible'),
  'studio.package-copy': 'own',
  'studio.settings-ignored': 'ignored',
  'studio.port-may-move': 'portUnsafe',
  'port.at-risk': 'portUnsafe',
  'port.in-use': 'portTaken',
  'port.reserved': 'portTaken',
  'network.unreachable': 'outOfReach',
  'network.proxy': 'proxy',
  'check.crashed': 'crashed',
  'log.refusals': 'refused',
  'project.none-open': 'own',
  'project.several-open': 'own',
  'project.paused': 'own',
  'project.untrusted': 'own',
  'project.not-answering': 'own',
  'project.unknown': 'own',
  'plugin.no-tools': 'plugin',
  'plugin.stale-list': 'plugin',
  'plugin.not-loaded': 'plugin',
  'plugin.failed': 'plugin',
  'plugin.tools-off': 'plugin',
  'plugin.other-project': 'plugin',
  'tool.unknown': 'plugin',
  'client.ok': 'fine',
  'client.unchecked': 'unchecked',
  'client.other-app': 'visited',
  'client.not-configured': (_, hasApp) => (hasApp ? 'unconnected' : 'noApp'),
  'client.not-connected': ({ since }) => (since ? 'own' : 'unconnected'),
  'client.attempt-failed': 'own',
  'client.no-calls': 'own',
  'client.restart-needed': 'own',
  'client.cc-switch': 'own',
  'client.ide-file': 'own',
  'client.token-stale': 'stale',
  'client.port-mismatch': 'stale',
  'client.token-missing': 'mistaken',
  'client.address-wrong': 'mistaken',
  'client.origin-header': 'mistaken',
  'client.legacy-sse': 'mistaken',
  'client.entry-invalid': 'mistaken',
  'client.entry-misplaced': 'mistaken',
  'client.argument-split': 'mistaken',
  'client.disagrees': 'own',
  'bridge.user-data-dir': 'mistaken',
  'relay.other-profile': 'mistaken',
  'bridge.executable-missing': 'helperFails',
  'bridge.no-answer': 'helperFails',
  'relay.cannot-start': 'helperFails',
  'relay.no-answer': 'helperFails',
  'bridge.old-studio': 'helperOld',
  'relay.outdated': 'helperOld',
  'client.shadowed': 'shadowed',
  'client.local-scope': 'someFolders',
  'client.disabled': ({ reason }) => {
    if (reason === 'policy') return 'forbidden';
    if (reason === 'needs-auth') return 'gaveUp';
    return reason === 'untrusted' || reason === 'unapproved' ? 'unapproved' : 'switchedOff';
  },
  'client.config-unreadable': ({ cause }) => (cause === 'held' ? 'own' : 'damaged'),
  'client.package-copy': 'unconnected',
  'client.settings-ignored': 'damaged',
  'client.setting-refused': 'badSetting',
  'client.outdated': 'oldApp',
  'client.runs-elsewhere': 'isolated',
  'client.token-exposed': 'exposed',
  'client.call-limit': 'impatient',
  'client.result-limit': 'cutsScenes',
  'client.tool-cap': 'fewTools',
  'client.start-wait': 'hasty',
  'client.tools-hidden': 'toolsBlocked',
  'client.calls-refused': 'toolsBlocked',
  'client.skill-missing': 'noSkill',
  'client.skill-stale': 'oldSkill',
  'client.deep-ok': 'passed',
  'client.agrees': 'own',
  'client.deep-skipped': 'untested',
  'bridge.answers': 'passed',
  'relay.answers': 'passed',
};

export function topicOf(id: FindingId, details: object, hasApp: boolean): PlainTopic {
  const topic = TOPICS[id];
  return typeof topic === 'function' ? topic({ ...details }, hasApp) : topic;
}
