import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { CLIENT_IDS } from '../../../src/clients/index.ts';
import { CLI, makeHome } from '../../support/home.ts';
import { runInTerminal } from '../../support/pty.ts';

const BASH_COMPLETION = '/usr/share/bash-completion/bash_completion';

/** The shell's path, or undefined if it is not installed, in which case its tests are skipped. */
function findShell(name) {
  const places = process.platform === 'win32' ? [] : process.env.PATH.split(path.delimiter);
  return places.map((folder) => path.join(folder, name)).find((file) => fs.existsSync(file));
}

function homeWithProgram() {
  const home = makeHome();
  fs.symlinkSync(CLI.at(-1), path.join(home.bin, 'narraleaf'));
  fs.rmSync(path.join(home.bin, 'node'), { force: true });
  fs.symlinkSync(process.execPath, path.join(home.bin, 'node'));
  home.write('report-of-monday.md', '');
  return { home, env: { PATH: `${home.bin}:/usr/bin:/bin` } };
}

const TYPED = [
  ['narraleaf doc', 'doctor'],
  ['narraleaf setup gemini claude-d', 'claude-desktop'],
  ['narraleaf doctor --fix --client claude-c', 'claude-code'],
  ['narraleaf doctor --verb', '--verbose'],
  ['narraleaf doctor --from report-of-m', 'report-of-monday.md'],
];

test('every client is offered', async () => {
  const { stdout } = await makeHome().run(['complete', '--', 'setup', '']);
  expect(stdout.match(/^[^\t\n]+(?=\t)/gm)).toEqual(expect.arrayContaining([...CLIENT_IDS, 'cherry-studio', 'other']));
});

describe.each([
  [
    'bash',
    ['--norc', '-i'],
    `. ${BASH_COMPLETION}; eval "$(narraleaf completion bash)"`,
    fs.existsSync(BASH_COMPLETION),
  ],
  ['zsh', ['-f', '-i'], 'autoload compinit; compinit -u; source <(narraleaf completion zsh)', true],
])('%s', (shell, flags, load, isReady) => {
  test.runIf(isReady && findShell(shell))('Tab completes commands, clients, flags and files', async () => {
    const { home, env } = homeWithProgram();
    const terminal = runInTerminal(home, flags, { env, program: [findShell(shell)] });
    terminal.send(`${load}; echo loaded$((1+1))\r`);
    await terminal.waitFor('loaded2');
    for (const [typed, word] of TYPED) {
      // Press Tab to complete, then Ctrl-A to put `printf` at the line's start, so that the command is only printed.
      terminal.send(`${typed}\t\x01printf '[%s]' \r`);
      expect(await terminal.waitFor(/(?:\[[\w.-]+\]){2,}/)).toContain(`[${word}]`);
    }
  });
});

describe.each([
  [
    'fish',
    (typed) => [
      '--no-config',
      '-c',
      ['narraleaf completion fish | source', ...typed.map((line) => `complete -C '${line}'`)].join(';'),
    ],
  ],
  [
    'pwsh',
    (typed) => [
      '-NoProfile',
      '-Command',
      [
        'narraleaf completion powershell | Out-String | Invoke-Expression',
        ...typed.map((line) => `(TabExpansion2 '${line}' ${line.length}).CompletionMatches.ListItemText`),
      ].join(';'),
    ],
  ],
])('%s', (shell, argumentsFor) => {
  test.runIf(findShell(shell))('commands, clients, flags and files are offered', () => {
    const { home, env } = homeWithProgram();
    const quiet = {
      POWERSHELL_TELEMETRY_OPTOUT: '1',
      POWERSHELL_UPDATECHECK: 'Off',
      DOTNET_ROOT: process.env.DOTNET_ROOT,
    };
    const { stdout } = spawnSync(findShell(shell), argumentsFor(TYPED.map(([typed]) => typed)), {
      cwd: home.dir,
      env: { ...home.env, ...env, ...quiet },
      encoding: 'utf8',
      timeout: 120_000,
    });
    expect(stdout.match(/^\S+/gm)).toEqual(TYPED.map(([, word]) => word));
  });
});
