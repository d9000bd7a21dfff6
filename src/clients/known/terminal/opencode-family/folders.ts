import { repositoryOf } from '../../../../platform/git.ts';
import { variable, type Host } from '../../../../platform/host.ts';
import { ancestors } from '../../../../platform/paths.ts';
import { repositoryFolders } from '../../../places.ts';

/** How the names of the client's environment variables begin. */
type VariablePrefix = 'OPENCODE' | 'KILO';

/** The folders whose project files are read: from the repository's root, or else the disk's, down to `folder`. */
export function projectFolders(host: Host, prefix: VariablePrefix, folder?: string): string[] {
  if (folder === undefined || isOn(host, `${prefix}_DISABLE_PROJECT_CONFIG`)) return [];
  return repositoryOf(host, folder) ? repositoryFolders(host, folder) : ancestors(host, folder).reverse();
}

/** The folders of other apps from which the client also reads skills, unless a variable turns that off. */
export function externalSkillDirs(host: Host, prefix: VariablePrefix): string[] {
  if (isOn(host, `${prefix}_DISABLE_EXTERNAL_SKILLS`)) return [];
  const skipsClaude = isOn(host, `${prefix}_DISABLE_CLAUDE_CODE`) || isOn(host, `${prefix}_DISABLE_CLAUDE_CODE_SKILLS`);
  return skipsClaude ? ['.agents'] : ['.agents', '.claude'];
}

function isOn(host: Host, name: string): boolean {
  return /^(?:1|true)$/i.test(variable(host, name) ?? '');
}
