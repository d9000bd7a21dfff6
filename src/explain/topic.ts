import { definitionOf, type FindingId } from '../checks/finding.ts';
import { isRefusalCode, REFUSAL_NEEDS, type Need, type RefusalCode } from '../model/of-studio/refusal.ts';

/** The reasons why an agent's request to read a folder may not be granted. */
export const FOLDER_CASES = ['folder.pending', 'folder.declined', 'folder.never', 'folder.too-many'] as const;

export type FolderCase = (typeof FOLDER_CASES)[number];

/** Any subject that the `explain` command covers: a refusal code, a folder request outcome or a finding id. */
export type Topic = RefusalCode | FolderCase | FindingId;

export type TopicKind = 'refusal' | 'folder' | 'finding';

export function kindOf(topic: Topic): TopicKind {
  if (isRefusalCode(topic)) return 'refusal';
  return isFolderCase(topic) ? 'folder' : 'finding';
}

export function needFor(topic: Topic): Need {
  if (isRefusalCode(topic)) return REFUSAL_NEEDS[topic];
  if (isFolderCase(topic)) return topic === 'folder.too-many' ? 'nobody' : 'author';
  return definitionOf(topic).needs ?? 'author';
}

function isFolderCase(topic: Topic): topic is FolderCase {
  return FOLDER_CASES.some((id) => id === topic);
}
