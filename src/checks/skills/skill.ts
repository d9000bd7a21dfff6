import { filesToCopy, skillsIn } from '../../studio/skill.ts';
import type { Check, Found } from '../check.ts';
import type { JudgedClient } from '../judged-client.ts';
import { skillFindings } from './skill.text.ts';

type OwnFinding = Found<typeof skillFindings>;

export const skillCheck = { findings: skillFindings, working: checkSkill } satisfies Check;

/**
 * Checks that the client has Studio's game-making skill installed and up to date. If the skill is in several of the
 * client's folders, one current copy is enough, as we do not know which folder the client prefers.
 */
function checkSkill({ state, evidence: { skillSource }, here, everywhere }: JudgedClient): OwnFinding[] {
  const { reader, client } = state;
  const { host } = reader;
  const folders = here.works || everywhere.works ? (client.toolUse?.skillFolders?.(reader, host.cwd) ?? []) : [];
  if (folders.length === 0) return [];

  const about = { status: 'note', clients: [state.id] } as const;
  const copies = skillsIn(host, folders);
  const [first] = copies;
  if (first === undefined)
    return [{ id: 'client.skill-missing', ...about, details: { canCopy: skillSource !== undefined } }];
  if (!skillSource?.isBundled || copies.some((copy) => filesToCopy(host, skillSource.folder, copy).length === 0))
    return [];
  return [{ id: 'client.skill-stale', ...about, file: first, details: {} }];
}
