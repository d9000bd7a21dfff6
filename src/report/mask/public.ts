import * as v from 'valibot';
import { definitionOf, isFindingId } from '../../checks/finding.ts';
import { isObject } from '../../model/json.ts';
import { mapTexts, type MaskableSchema, type TextKind } from '../../model/text-kinds.ts';
import type { Environment } from '../doctor/report.ts';
import type { FindingData } from '../findings.ts';
import { knownWords, type KnownWords } from './known-words.ts';
import { publicPath } from './paths.ts';
import { createProjects, type Projects } from './projects.ts';
import { publicTexts, UNSHOWN_TEXT } from './texts.ts';

/**
 * Anonymises check results, whose secrets are already masked, for a public report. Unknown fields are dropped. Each
 * string is anonymised according to what it holds, such as a file path or a host name.
 */
export function publicFindings(findings: readonly FindingData[], workingFolder?: string): FindingData[] {
  const known = knownWords();
  const projects = createProjects();
  const show = publicTexts(known, projects);
  const registerIfPrivate = (folder: string | undefined): void => {
    if (folder !== undefined && publicPath(known, folder, '<folder>') !== folder) projects.placeholderFor(folder);
  };

  // Assign every project its `<project-N>` placeholder before anonymising any path, because a path in one finding may
  // lie inside a project that only a later finding names.
  const named = findings.map((finding) => {
    registerIfPrivate(projectFolderOf(known, finding));
    const schema = schemaOf(finding);
    return {
      ...finding,
      schema,
      details: schema ? withProjectPlaceholders(projects, schema, finding.details) : finding.details,
    };
  });
  registerIfPrivate(workingFolder);

  return named.map(({ id, status, clients, scope, file, schema, details, fixable, fixNeeds }) => {
    const shown = schema
      ? mapTexts(schema, details, (text, kind) => show[kind](text))
      : publicWithoutSchema(known, details);
    return { id, status, clients, scope, file: file && show.file(file), details: shown as object, fixable, fixNeeds };
  });
}

/** Anonymises a report's version strings, which can contain any words in a custom Studio build or an edited report. */
export function publicEnvironment(environment: Environment): Environment {
  const { cli, node, os, studio, install, program, apps, history } = environment;
  const known = knownWords();
  const show = (text: string): string =>
    text.replaceAll(/[^\d .,()/+-]+/g, (word) => (known.system(word) ? word : UNSHOWN_TEXT));
  const versions = Object.entries(apps ?? {}).flatMap(([id, version]) =>
    known.term(id) ? [[id, show(version)] as const] : [],
  );
  return {
    cli: show(cli),
    node: show(node),
    os: show(os),
    studio: studio && show(studio),
    install,
    program,
    apps: versions.length > 0 ? Object.fromEntries(versions) : undefined,
    history,
  };
}

function schemaOf({ id, details }: FindingData): MaskableSchema | undefined {
  const schema = isFindingId(id) ? definitionOf(id).details : undefined;
  return schema && v.is(schema, details) ? schema : undefined;
}

/**
 * Replaces the project names in a finding's details with `<project-N>` placeholders. Two projects can have the same
 * name, so they are told apart by folder when the details list their folders.
 */
function withProjectPlaceholders(projects: Projects, schema: MaskableSchema, details: object): unknown {
  const textsOf = (wanted: TextKind): string[] => {
    const found: string[] = [];
    mapTexts(schema, details, (text, kind) => {
      if (kind === wanted) found.push(text);
      return text;
    });
    return found;
  };
  const folders = textsOf('project-folder').map((folder) => projects.placeholderFor(folder));
  const paired = folders.length === textsOf('project').length ? folders : [];
  return mapTexts(schema, details, (text, kind) =>
    kind === 'project' ? projects.placeholderFor(text, paired.shift()) : text,
  );
}

function projectFolderOf(known: KnownWords, { file = '', scope, clients }: FindingData): string | undefined {
  if (scope !== 'project' && scope !== 'local' && (scope !== undefined || clients === undefined)) return undefined;
  const [, parent, grandparent, name = ''] = /^((?:(.*)[\\/])?([^\\/]+))[\\/][^\\/]+$/.exec(file) ?? [];
  return known.projectFolder(name) ? grandparent : parent;
}

function publicWithoutSchema(known: KnownWords, value: unknown): unknown {
  if (typeof value === 'string') return known.own(value) ? value : UNSHOWN_TEXT;
  if (Array.isArray(value)) return value.map((item) => publicWithoutSchema(known, item));
  if (!isObject(value)) return value;
  const fields = Object.entries(value).filter(([name]) => known.own(name));
  return Object.fromEntries(fields.map(([name, field]) => [name, publicWithoutSchema(known, field)]));
}
