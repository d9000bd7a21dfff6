import { copyEdit } from '../../changes/whole-file.ts';
import { clientOf } from '../../clients/index.ts';
import { createReader } from '../../clients/reading/reader.ts';
import { consentMessages } from '../../messages/changes/consent.ts';
import { skillMessages } from '../../messages/commands/skills.ts';
import type { ClientId, WritableScope } from '../../model/client-id.ts';
import { SKILL_NAME } from '../../model/of-studio/skill.ts';
import type { StudioLink } from '../../model/of-studio/link.ts';
import { ancestors, isWithin, pathsOf } from '../../platform/paths.ts';
import { isLink } from '../../platform/real-file.ts';
import { filesToCopy, skillsIn, type SkillSource } from '../../studio/skill.ts';
import type { ConsentOptions } from '../changing/consent.ts';
import type { Planner } from '../changing/planner.ts';
import type { Context } from '../context.ts';

export interface SkillOptions extends ConsentOptions {
  readonly scope: WritableScope;
  readonly source: SkillSource | undefined;
  readonly link: StudioLink;
}

export interface SkillRemark {
  readonly message: string;
  /** True if the message asks the user to do something, and false if it only informs. */
  readonly isStep: boolean;
}

export async function planSkill(
  planner: Planner,
  id: ClientId,
  options: SkillOptions,
): Promise<SkillRemark | undefined> {
  const context = planner.outcome();
  const { host, mask } = context;
  const { source } = options;
  const paths = pathsOf(host);
  const text = skillMessages[context.language];
  const { name, toolUse } = clientOf(id);
  const step = (message: string): SkillRemark => ({ message, isStep: true });

  const folders = foldersAt(context, id, options.scope);
  if (folders[0] === undefined) return step(toolUse?.uploadsSkills ? text.upload(name) : text.noFolder(name));
  const copies = skillsIn(host, folders);
  const current = copies.find((copy) => !source?.isBundled || filesToCopy(host, source.folder, copy).length === 0);
  if (current !== undefined) {
    const isPlanned = planner.draft().files.some(({ target }) => isWithin(host, current, target.file));
    return isPlanned ? undefined : { message: text.present(name, mask(current)), isStep: false };
  }
  if (!source) return step(text.noSource);

  const copy = copies[0] ?? paths.join(folders[0], SKILL_NAME);
  const edits = filesToCopy(host, source.folder, copy).flatMap(
    (file) => copyEdit(host, paths.join(source.folder, file), { file: paths.join(copy, file), owner: id }) ?? [],
  );
  const files = edits.map(({ target }) => target.file);
  // Like Studio's own installer, we follow symlinks above the skill's folder, but refuse a symlink at or inside it.
  const link = files
    .flatMap((file) => ancestors(host, file).toReversed())
    .find((path) => isWithin(host, copy, path) && isLink(host, path));
  if (link !== undefined) return step(text.link(mask(link)));

  if (files.some((file) => host.files.info(file))) {
    const kept = text.differs(mask(copy));
    if (!context.terminal.interactive || options.yes)
      return step(`${kept} ${consentMessages[context.language].needsTerminal}`);
    if (!options.dryRun && !(await mayReplace(context, copy))) return { message: kept, isStep: false };
  }
  await planner.add(edits, options.link);
  return undefined;
}

function foldersAt({ host }: Context, id: ClientId, scope: WritableScope): string[] {
  const reader = createReader(host);
  const foldersFrom = (folder?: string): string[] => clientOf(id).toolUse?.skillFolders?.(reader, folder) ?? [];
  const own = foldersFrom();
  const here = foldersFrom(host.cwd).filter((folder) => !own.includes(folder));
  return scope === 'user' ? [...own, ...here] : here.filter((folder) => isWithin(host, host.cwd, folder));
}

/**
 * Asks before overwriting an installed agent skill that differs from the one that Studio ships. The user may have
 * edited it, so `--yes` does not count as consent.
 */
async function mayReplace({ terminal, language, mask, run }: Context, copy: string): Promise<boolean> {
  const answer =
    run.answers.get(copy) ?? (await terminal.confirm(skillMessages[language].askReplace(mask(copy)), false));
  run.answers.set(copy, answer);
  return answer;
}
