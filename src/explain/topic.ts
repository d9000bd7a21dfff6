import { definitionOf, type FindingId } from '../checks/finding.ts';
import { isRefusalCode, REFUSAL_NEEDS, type Need, type RefusalCode } from '../model/of-studio/refusal.ts';

/** The ways in which an agent's request for a folder can end without the folder. */
export const FOLDER_CASES = ['folder.pending', 'folder.declined', 'folder.never', 'folder.too-many'] as const;

export type FolderCase = (typeof FOLDER_CASES)[number];

/** Anything that `explain` can explain. */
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
