import { folderMessages } from '../messages/commands/folder.ts';
import type { Prompt, FolderAccess } from '../studio/folder-rule.ts';
import { indented, joinParagraphs, stepLines } from './layout.ts';
import type { View } from './view.ts';

type JudgedPath = {
  readonly path: string;
  readonly exists: boolean;
  readonly folder: string;
  /** The trusted projects: only their agents may read `path`. Set only while Studio has an untrusted project open. */
  readonly onlyFor?: readonly string[];
} & FolderAccess;

export interface FolderAnswer {
  readonly folders: readonly JudgedPath[];
  readonly prompt: Prompt;
  readonly projectFolders?: readonly string[];
}

const STATUS = { allowed: 'ok', asks: 'warn', never: 'fail' } as const;

export function renderFolders(view: View, { folders, prompt, projectFolders: projects }: FolderAnswer): string {
  const say = folderMessages[view.language];
  const blocks = folders.map((each) => pathLines(view, each, (projects?.length ?? 0) > 1));
  if (prompt.folders.length > 0) {
    const later = prompt.later.length > 0 ? [say.later, ...indented(prompt.later)] : [];
    blocks.push([say.prompt, ...indented(prompt.folders), ...later]);
  }
  if (!projects?.length && folders.some(({ verdict }) => verdict === 'asks')) {
    blocks.push([projects ? say.noProject : say.projectsUnknown]);
  }
  return joinParagraphs(blocks);
}

function pathLines({ language, style }: View, judged: JudgedPath, severalOpen: boolean): string[] {
  const say = folderMessages[language];
  const { path, folder, exists, verdict, onlyFor } = judged;
  const standsFor = exists ? say.isFile(folder) : say.isMissing(folder);
  const [summary, step] = summaryAndStep(say, judged, severalOpen);
  return [
    style.bold(path),
    ...(path === folder ? [] : [`  ${style.mark('note')} ${standsFor}`]),
    `  ${style.mark(STATUS[verdict])} ${summary}`,
    ...stepLines(style, step),
    ...(onlyFor ? [`  ${style.mark('warn')} ${say.onlyTrusted(onlyFor)}`] : []),
  ];
}

function summaryAndStep(
  say: (typeof folderMessages)['en'],
  ruling: FolderAccess,
  severalOpen: boolean,
): [string, string?] {
  switch (ruling.reason) {
    case 'project':
      return [say.inProject(ruling.within), severalOpen ? say.nameProject : undefined];
    case 'listed':
      return [say.listed(ruling.within)];
    case 'full-access':
      return [say.fullAccess];
    case null:
      return [say.asks, say.asksStep];
    case 'untrusted':
      return [say.never.untrusted, say.trustStep];
    default:
      return [say.never[ruling.reason], ruling.reason === 'studio' ? say.copyStep : say.narrowStep];
  }
}
