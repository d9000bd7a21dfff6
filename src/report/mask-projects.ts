import { literal, NAME_END } from './mask-account.ts';
import { mapStrings } from './mask.ts';
import type { FindingData } from './report.ts';

const PROJECT_KEYS = new Set(['folder', 'folders', 'project', 'projects']);
const PLACEHOLDER = /^<project-\d+>/;
/** A project's config file, alone or in a client's own folder: `.mcp.json`, `.cursor/mcp.json`. */
const CONFIG_TAIL = /(?:[\\/]\.(?:claude|codex|copilot|cursor|gemini|github|opencode|vscode))?[\\/][^\\/]+$/;
/** The home, a disk's root, and the places where programs keep their files: none of them names the author's work. */
const NOT_A_PROJECT =
  /^(?:~|[a-z]:)?[\\/]*$|^~[\\/](?:\.|(?:AppData|Library[\\/]Application Support)(?:[\\/]|$))|<user>(?:[\\/]AppData\b.*)?$/i;

/** For a public report: each project's name and folder becomes `<project-N>`, numbered as they first appear. */
export function maskProjects<Data extends FindingData>(findings: readonly Data[], workingFolder?: string): Data[] {
  const placeholders = new Map<string, string>();
  const meet = (name: string): string => {
    if (PLACEHOLDER.test(name) || /^~?[\\/]*$/.test(name)) return name;
    const placeholder = placeholders.get(sameness(name)) ?? `<project-${placeholders.size + 1}>`;
    placeholders.set(sameness(name), placeholder);
    return placeholder;
  };

  const named = findings.map((finding) => {
    const folder = projectFolderOf(finding);
    if (folder !== undefined) meet(folder);
    return {
      ...finding,
      details: mapStrings(finding.details, (text, key = '') => (PROJECT_KEYS.has(key) ? meet(text) : text)),
    };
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
    file: finding.file && hide(finding.file),
    details: mapStrings(finding.details, (text, key) => (PLACEHOLDER.test(text) ? text : hide(text, key))),
  }));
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
