import type { TextKind } from '../../model/text-kinds.ts';
import { HIDDEN } from '../../model/secret.ts';
import type { KnownWords } from './known-words.ts';
import { publicPath } from './paths.ts';
import type { Projects } from './projects.ts';

export const UNSHOWN_TEXT = '<text>';

const TIME = /^\d{4}-\d\d-\d\dT[\d:.]+(?:Z|[+-][\d:]+)$/;
/** Matches a name made only of generic words, such as `NARRALEAF_MCP_TOKEN`, which is safe to show. */
const GENERIC_NAME = /^(?:narraleaf|studio|mcp|agent|api|auth|bearer|header|key|token|[\d _-])+$/i;
/** Matches host names that are the same on every computer, such as localhost. Any other could identify the user. */
const COMMON_HOST =
  /^(?:\*|\.?localhost|127\.[\d.*]+(?:\/\d+)?|0\.0\.0\.0|\[?::1?\]?|host\.docker\.internal|<local>)$/i;
const URL_PARTS = /^((?:https?|wss?):\/\/)([^/]*)(.*)$/;
const COMMON_URL_PATH = /^(?:\/(?:mcp|sse|api|v\d|…)?)*$/i;

export function publicTexts(known: KnownWords, projects: Projects): Record<TextKind, (text: string) => string> {
  const isGeneric = (name: string): boolean => GENERIC_NAME.test(name);
  const key = shownIf((name) => known.key(name) || isGeneric(name), '<key>');
  const term = shownIf(known.term, UNSHOWN_TEXT);
  return {
    time: shownIf((text) => TIME.test(text), UNSHOWN_TEXT),
    file: (path) => publicPath(known, projects.maskProjectIn(path), '<file>'),
    folder: (path) => publicPath(known, projects.maskProjectIn(path), '<folder>'),
    project: (name) => projects.placeholderFor(name),
    'project-folder': (folder) => projects.placeholderFor(folder),
    entry: shownIf(isGeneric, '<name>'),
    key: (keys) => keys.replaceAll(/[^.]+/g, key),
    variable: shownIf((name) => known.variable(name) || isGeneric(name), '<variable>'),
    host: (hosts) => hosts.replaceAll(/[^,]+/g, publicHost),
    url: publicUrl,
    program: shownIf((name) => [known.program, isGeneric].some((is) => is(name.replace(/\.exe$/i, ''))), '<program>'),
    plugin: shownIf(known.plugin, '<plugin>'),
    tool: shownIf(known.tool, '<tool>'),
    term: (terms) => terms.replaceAll(/[^/]+/g, term),
    free: () => UNSHOWN_TEXT,
  };
}

function shownIf(isKnown: (text: string) => boolean, placeholder: string): (text: string) => string {
  return (text) => (text === HIDDEN || isKnown(text) ? text : placeholder);
}

function publicHost(address: string): string {
  if (COMMON_HOST.test(address)) return address;
  const [, host = '', port = ''] = /^([^:]*|\[.*\])(:\d{1,5})$/.exec(address) ?? [];
  return (COMMON_HOST.test(host) ? host : '<host>') + port;
}

function publicUrl(url: string): string {
  const [, scheme, host = '', path = ''] = URL_PARTS.exec(url) ?? [];
  return scheme ? scheme + publicHost(host) + (COMMON_URL_PATH.test(path) ? path : '/…') : UNSHOWN_TEXT;
}
