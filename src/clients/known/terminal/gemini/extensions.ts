import { stringsAt, type JsonObject } from '../../../../model/json.ts';
import { STRICT_JSON, type Syntax } from '../../../../model/syntax.ts';
import { pathsOf } from '../../../../platform/paths.ts';
import { sourceMaker } from '../../../places.ts';
import type { Reader } from '../../../reading/reader.ts';
import type { VariableSyntax } from '../../../reading/variables.ts';
import type { Source } from '../../../source.ts';
import { userPath } from './settings.ts';

const MANIFEST_SYNTAX: Syntax = { ...STRICT_JSON, invalidUtf8: true };

/**
 * Matches `$NAME` and `${NAME}` in a Gemini CLI extension's server entry. Their values may come from the extension's
 * settings, so we treat them as unknown. Built-in variables such as `${extensionPath}` are the exception.
 */
const VARIABLES: VariableSyntax = { pattern: /\$(?<computed>\w+|\{[^}]+\})/g, unset: 'empty' };

interface Extension {
  readonly name: string;
  readonly dir: string;
  readonly file: string;
  readonly manifest: JsonObject;
}

export function activeExtensions(reader: Reader, folder = reader.host.home): Extension[] {
  const { host } = reader;
  const paths = pathsOf(host);
  const root = userPath(host, 'extensions');
  const switches = reader.settings(paths.join(root, 'extension-enablement.json'), MANIFEST_SYNTAX);
  return host.files.list(root).flatMap((each) => {
    const install = reader.settings(paths.join(root, each, '.gemini-extension-install.json'), MANIFEST_SYNTAX);
    const dir = install.type === 'link' && typeof install.source === 'string' ? install.source : paths.join(root, each);
    const file = paths.join(dir, 'gemini-extension.json');
    const manifest = reader.settings(file, MANIFEST_SYNTAX);
    const { name, version } = manifest;
    if (typeof name !== 'string' || !version) return [];
    const last = stringsAt(switches, [name, 'overrides']).findLast((rule) =>
      ruleCoversFolder(rule.replace(/^!/, ''), folder),
    );
    return last?.startsWith('!') ? [] : [{ name, dir, file, manifest }];
  });
}

export function extensionSources(reader: Reader, folder?: string): Source[] {
  const source = sourceMaker('gemini', MANIFEST_SYNTAX, ['mcpServers']);
  const { sep } = pathsOf(reader.host);
  return activeExtensions(reader, folder).map(({ name, dir, file }) => {
    const values = { '{extensionPath}': dir, '{pathSeparator}': sep, '{/}': sep };
    const startsIn = ({ cwd }: JsonObject): string | undefined => (cwd === '${extensionPath}' ? dir : undefined);
    return source('plugin', file, { plugin: name, optional: true, variables: { ...VARIABLES, values }, startsIn });
  });
}

/** Gemini CLI enables extensions by folder. The rule `/PATH/` covers one folder, and `/PATH/*` its subfolders too. */
function ruleCoversFolder(rule: string, folder: string): boolean {
  const path = folder.replaceAll('\\', '/').replace(/^\/?/, '/').replace(/\/?$/, '/');
  return rule.endsWith('*') ? path.startsWith(rule.slice(0, -1)) : path === rule;
}
