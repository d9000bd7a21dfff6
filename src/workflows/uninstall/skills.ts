import { digestOf, type Write } from '../../changes/journal/record.ts';
import { OWN_FILES, type FileEdit } from '../../model/edit.ts';
import { groupBy } from '../../model/group-by.ts';
import { SKILL_NAME, skillFolderOf } from '../../model/of-studio/skill.ts';
import type { Host } from '../../platform/host.ts';
import { pathsOf } from '../../platform/paths.ts';
import { isLink, realFileOf } from '../../platform/real-file.ts';
import { memoize } from '../../platform/remembering.ts';
import { discardEdit } from './created.ts';
import type { Past } from './past.ts';
import type { AuthorsText } from './save-text.ts';

interface SkillWrite extends Write {
  readonly skill: string;
  readonly file: string;
  readonly journal: string;
  /** True if this write installed a file of Studio's agent skill, false if the write was made by `uninstall`. */
  readonly isStudios: boolean;
}

interface SkillRemoval {
  readonly edits: FileEdit[];
  /** The user's files that installing Studio's skill overwrote, and that now survive only in our backups. */
  readonly displaced: AuthorsText[];
}

/** If installing Studio's skill overwrote the user's files, restores them. Otherwise deletes the skill's folder. */
export function planSkillRemoval(host: Host, past: Past): SkillRemoval {
  const skills = [...groupBy(skillWrites(host, past), ({ skill }) => skill)].map(([skill, writes]) => {
    const files = [...groupBy(writes, ({ file }) => file)];
    const { edits, displaced } = joined(files.map(([file, ofFile]) => restoreFile(host, file, ofFile)));
    if (edits.length > 0 || isLink(host, skill)) return { edits, displaced };
    const folders = new Set([...past.createdFolders, skill]);
    const discards = files.flatMap(([file, ofFile]) => discardEdit(host, file, ofFile, folders) ?? []);
    // The skill's folder is deleted whole or not at all: it stays if the user added or changed any file or link in it.
    const isOurs = holdsOnly(host, skill, new Set(discards.map(({ target }) => target.file)));
    return { edits: isOurs ? discards : [], displaced };
  });
  return joined(skills);
}

function skillWrites(host: Host, { runs }: Past): SkillWrite[] {
  const paths = pathsOf(host);
  // Resolve symlinks above the skill's folder, since a parent such as ~/.claude may have moved after installation. Do
  // not follow a symlink at or inside the skill's folder: the user made it.
  const locate = memoize((skill) => paths.join(realFileOf(host, paths.dirname(skill)), SKILL_NAME));
  return runs.flatMap(({ folder: journal, record }) =>
    record.writes.flatMap((write) => {
      const recorded = write.whole && write.target.owner !== OWN_FILES ? skillFolderOf(write.realFile) : undefined;
      if (recorded === undefined) return [];
      const skill = locate(recorded);
      const file = paths.join(skill, write.realFile.slice(recorded.length + 1));
      return [{ ...write, skill, file, journal, isStudios: record.command !== 'uninstall' }];
    }),
  );
}

/** Plans restoring the user's version of a skill file from our backup, if the file still holds Studio's version. */
function restoreFile(host: Host, file: string, writes: readonly [SkillWrite, ...SkillWrite[]]): SkillRemoval {
  const present = digestOf(host.files.read(file).bytes);
  const studios = new Set(writes.flatMap(({ isStudios, after }) => (isStudios && after ? [after] : [])));
  const texts = writes.flatMap(({ before, backup, journal }): AuthorsText[] => {
    if (!backup || before === null || before === present || studios.has(before)) return [];
    const saved = host.files.read(pathsOf(host).join(journal, backup));
    return saved.kind === 'file' ? [{ file, bytes: saved.bytes }] : [];
  });
  const newest = texts.at(-1);
  if (!newest || present === null || !studios.has(present)) return { edits: [], displaced: texts };
  return {
    edits: [{ kind: 'copy', target: { ...writes[0].target, file: realFileOf(host, file) }, bytes: newest.bytes }],
    displaced: texts.filter(({ bytes }) => !bytes.equals(newest.bytes)),
  };
}

function holdsOnly(host: Host, folder: string, files: ReadonlySet<string>): boolean {
  return host.files.list(folder).every((name) => {
    const path = pathsOf(host).join(folder, name);
    if (isLink(host, path)) return false;
    if (host.files.info(path)?.kind === 'folder') return holdsOnly(host, path, files);
    // macOS Finder creates .DS_Store in folders that it shows, so that file does not count as the user's.
    return name === '.DS_Store' || files.has(path);
  });
}

function joined(parts: readonly SkillRemoval[]): SkillRemoval {
  return { edits: parts.flatMap(({ edits }) => edits), displaced: parts.flatMap(({ displaced }) => displaced) };
}
