import { valueAt } from '../../../../model/json.ts';
import { STRICT_JSON, TOML } from '../../../../model/syntax.ts';
import type { Host } from '../../../../platform/host.ts';
import { pathsOf } from '../../../../platform/paths.ts';
import { findProgram } from '../../../../platform/processes/programs.ts';
import { clientFiles } from '../../../client-files.ts';
import { defineClient } from '../../../define-client.ts';
import { lenientDialect } from '../../../dialects/lenient.ts';
import { skillsIn } from '../../../places.ts';

const files = clientFiles('kimi-cli', {
  syntax: STRICT_JSON,
  userDir: '.kimi',
  dirVariable: 'KIMI_SHARE_DIR',
});

/** The Python program that came before Kimi Code (github.com/MoonshotAI/kimi-cli). Both are started as `kimi`. */
export const kimiCli = defineClient({
  id: 'kimi-cli',
  name: 'Kimi CLI',
  knownFrom: { read: 'documents' },
  files,
  unconfirmed: ['files', 'switch'],
  publicNames: { pathNames: ['.kimi'] },
  program: 'kimi',
  ownsProgram: isPythonKimi,
  // We skip Kimi CLI once the user has moved to Kimi Code: `~/.kimi` stays behind, but nothing reads it any more.
  isCoveredByAnother: (host) => host.files.info(files.userDir(host)) !== undefined && runsKimiCode(host),
  logName: /^kimi[- ]cli/i,
  dialect: lenientDialect(),
  toolUse: {
    callLimit: {
      defaults: 60_000,
      configured: ({ host, settings }) =>
        Number(
          valueAt(settings(files.userPath(host, 'config.toml'), TOML), ['mcp', 'client', 'tool_call_timeout_ms']),
        ) || undefined,
      knownBy: 'read',
    },
    skillFolders: ({ host }) => skillsIn(host, ['.kimi']),
  },
});

export function runsKimiCode(host: Host): boolean {
  const program = findProgram(host, 'kimi');
  return program !== undefined && !isPythonKimi(host, program);
}

/**
 * Whether a `kimi` command is the older Python Kimi CLI rather than Kimi Code. uv, pipx and Homebrew install the Python
 * one as a symlink into a `kimi-cli/` folder. Other installs, as on Windows, put a `kimi-cli` command beside `kimi`.
 */
export function isPythonKimi(host: Host, program: string): boolean {
  const paths = pathsOf(host);
  const real = host.files.realPath(program);
  const twin = paths.join(paths.dirname(real), paths.basename(real).replace(/^kimi/i, 'kimi-cli'));
  return /[/\\]kimi-cli[/\\]/.test(real) || (twin !== real && host.files.info(twin) !== undefined);
}
