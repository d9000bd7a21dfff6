import type { FindingData } from '../findings.ts';
import { literal, NAME_END } from './account.ts';
import { maskFolders } from './folders.ts';
import { mapStrings } from './index.ts';

const PROJECT_KEYS = new Set(['folder', 'folders', 'project', 'projects']);
const PATH_KEYS = new Set(['backup', 'command', 'expectedFile', 'found', 'tokenFile']);
const OUR_WORDS = /^(?:narraleaf|studio|mcp|[\d _-])+$/i;
const PLACEHOLDER = /^<project-\d+>/;
/** A project's config file, alone or in a client's own folder: `.mcp.json`, `.cursor/mcp.json`. */
const CONFIG_TAIL = /(?:[\\/]\.(?:claude|codex|copilot|cursor|gemini|github|opencode|vscode))?[\\/][^\\/]+$/;
/** The home, a disk's root, and the places where programs keep their files: none of them names the author's work. */
const NOT_A_PROJECT =
  /^(?:~|[a-z]:)?[\\/]*$|^~[\\/](?:\.|(?:AppData|Library[\\/]Application Support)(?:[\\/]|$))|<user>(?:[\\/]AppData\b.*)?$/i;

/** For a public report: each project's name and folder becomes `<project-N>`, numbered as they first appear. */
export function maskProjects<Data extends FindingData>(findings: readonly Data[], workingFolder?: string): Data[] {
  const placeholders = new Map<string, string>();
  let count = 0;
  const meet = (name: string, known?: string): string => {
    if (PLACEHOLDER.test(name) || /^~?[\\/]*$/.test(name)) return name;
    const placeholder = known ?? placeholders.get(sameness(name)) ?? `<project-${++count}>`;
    placeholders.set(sameness(name), placeholder);
    return placeholder;
  };

  const named = findings.map((finding) => {
    const folder = projectFolderOf(finding);
    if (folder !== undefined) meet(folder);
    // A project that comes with its folder takes the folder's number, since two projects can have one name.
    const folders = foldersOfProjects(finding.details);
    const details = mapStrings(finding.details, (text, key = '') => {
      if (!PROJECT_KEYS.has(key)) return text;
      const itsFolder = key.startsWith('project') ? folders.shift() : undefined;
      const shown = itsFolder && meet(itsFolder);
      return meet(text, shown && PLACEHOLDER.test(shown) ? shown : undefined);
    });
    return { ...finding, details };
  });
  if (workingFolder !== undefined && !NOT_A_PROJECT.test(workingFolder)) meet(workingFolder);

  const longestFirst = [...placeholders].sort(([a], [b]) => b.length - a.length);
  const hide = (text: string, key?: string): string => {
    // A bare name could be any word, so it is looked for only in an error's free text.
    const plain = sameness(text);
    return longestFirst
      .filter(([name]) => (name.includes('/') || key === 'error') && plain.includes(name))
      .reduce((result, [name, placeholder]) => result.replace(patternOf(name), placeholder), text);
  };
  return named.map((finding) => ({
    ...finding,
    file: finding.file && maskFolders(hide(finding.file)),
    details: mapStrings(finding.details, (text, key = '') => {
      if (PLACEHOLDER.test(text)) return text;
      // People name an entry after the story that it is for.
      if (finding.id === 'client.ok' && key === 'name') return OUR_WORDS.test(text) ? text : '<name>';
      if (key === 'looked') return maskFolders(`${hide(text)}/`).slice(0, -1);
      return PATH_KEYS.has(key) ? maskFolders(hide(text)) : hide(text, key);
    }),
  }));
}

/** The folder of each project that the details name, in the same order. Nothing when they do not pair up. */
function foldersOfProjects(details: object): string[] {
  const { project, projects, folder, folders } = details as Record<string, unknown>;
  const texts = (value: unknown): string[] => [value].flat().filter((each) => typeof each === 'string');
  const found = texts(folders ?? folder);
  return found.length === texts(projects ?? project).length ? found : [];
}

function projectFolderOf({ file, scope, clients }: FindingData): string | undefined {
  const mayBeInProject = scope === 'project' || scope === 'local' || (scope === undefined && clients !== undefined);
  const folder = mayBeInProject && file && CONFIG_TAIL.test(file) ? file.replace(CONFIG_TAIL, '') : undefined;
  return folder === undefined || (scope !== 'project' && NOT_A_PROJECT.test(folder)) ? undefined : folder;
}

/** Claude Code records a Windows folder with either slash, and with its drive in either case. */
function sameness(name: string): string {
  return name
    .replaceAll(/[\\/]+/g, '/')
    .replace(/(?<=.)\/$/, '')
    .toLowerCase();
}

function patternOf(name: string): RegExp {
  if (!name.includes('/')) return new RegExp(`(?<![a-z<])${literal(name)}(?![a-z])`, 'gi');
  return new RegExp(
    String.raw`(?<![\w.~-])${name
      .split('/')
      .map(literal)
      .join(String.raw`[\\/]+`)}${NAME_END}`,
    'gi',
  );
}
