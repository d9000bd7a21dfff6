import type { FindingId } from './finding.ts';
import { isRefusalCode, REFUSAL_NEEDS, type Need, type RefusalCode } from './refusal.ts';

/** The ways in which an agent's request for a folder can end without the folder. */
export const FOLDER_CASES = ['folder.pending', 'folder.declined', 'folder.never', 'folder.too-many'] as const;

export type FolderCase = (typeof FOLDER_CASES)[number];

/** Anything that `explain` can explain. */
export type Topic = RefusalCode | FolderCase | FindingId;

export type TopicKind = 'refusal' | 'folder' | 'finding';

const ASK_NOTHING: ReadonlySet<Topic> = new Set<Topic>(['folder.too-many', 'studio.listening', 'client.ok']);

export function kindOf(topic: Topic): TopicKind {
  if (isRefusalCode(topic)) return 'refusal';
  return FOLDER_CASES.some((id) => id === topic) ? 'folder' : 'finding';
}

export function needFor(topic: Topic): Need {
  if (isRefusalCode(topic)) return REFUSAL_NEEDS[topic];
  return ASK_NOTHING.has(topic) ? 'nobody' : 'author';
}
