import { definitionOf, type FindingId } from '../checks/finding.ts';
import { isRefusalCode, REFUSAL_NEEDS, type Need, type RefusalCode } from '../model/of-studio/refusal.ts';

export const FOLDER_CASES = ['folder.pending', 'folder.declined', 'folder.never', 'folder.too-many'] as const;

export type FolderCase = (typeof FOLDER_CASES)[number];

/** Maps each help topic of `explain` to who must act on it: the user (`author`) or `nobody`. */
const HELP_NEEDS = {
  'help.bridge': 'nobody',
  'help.relay': 'nobody',
  'help.command-not-found': 'author',
  'help.unsigned': 'author',
  'help.asks-every-time': 'author',
  'help.agent-deleted': 'author',
  'help.conversation-too-long': 'author',
} as const satisfies Record<string, Need>;

export type HelpTopic = keyof typeof HELP_NEEDS;

export const HELP_TOPICS = Object.keys(HELP_NEEDS) as HelpTopic[];

/** A subject for `explain`: a Studio error code, a folder-access problem, a `doctor` result or a help topic. */
export type Topic = RefusalCode | FolderCase | FindingId | HelpTopic;

export type TopicKind = 'refusal' | 'folder' | 'finding' | 'help';

export function kindOf(topic: Topic): TopicKind {
  if (isRefusalCode(topic)) return 'refusal';
  if (isHelpTopic(topic)) return 'help';
  return isFolderCase(topic) ? 'folder' : 'finding';
}

export function needFor(topic: Topic): Need {
  if (isRefusalCode(topic)) return REFUSAL_NEEDS[topic];
  if (isFolderCase(topic)) return topic === 'folder.too-many' ? 'nobody' : 'author';
  if (isHelpTopic(topic)) return HELP_NEEDS[topic];
  return definitionOf(topic).needs ?? 'author';
}

function isFolderCase(topic: Topic): topic is FolderCase {
  return FOLDER_CASES.some((id) => id === topic);
}

function isHelpTopic(topic: Topic): topic is HelpTopic {
  return Object.hasOwn(HELP_NEEDS, topic);
}
