import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { withEntry } from '../clients/observed/rows.ts';
import { diagnose } from '../support/clients.ts';
import { CLI } from '../support/home.ts';
import { FORMS, GEMINI_TRUST, holding, STALE, URL } from '../support/scenario.ts';
import { makeBench, onPath } from './support/bench.ts';
import { fixInTerminal } from './support/repair.ts';

test('opencode: a stale token in the project that Studio has open is repaired from Downloads', async () => {
  const bench = await makeBench();
  const stale = FORMS.opencode.http(URL, STALE);
  const files = { 'novels/garden/opencode.json': holding('opencode', stale) };
  const inProject = bench.layOut(withEntry('opencode', stale, { files, cwd: 'novels/garden' }));
  const place = { cwd: bench.home.folder('Downloads') };

  const unasked = await diagnose(bench.home, ['--client', 'opencode', '--fix', '--yes'], place);
  expect(unasked.failures).not.toEqual([]);
  expect(await bench.ask('opencode', inProject)).toMatchObject({ connects: false });

  await fixInTerminal({ home: bench.home, place }, 'opencode');
  expect(await bench.ask('opencode', inProject)).toMatchObject({ connects: true });
});

/** Each client's own tool for running a command, the arguments that it takes, and the flags that approve it. */
const SHELL_TOOLS = {
  'claude-code': ['Bash', (command) => ({ command }), ['--allowedTools', 'Bash']],
  codex: ['exec_command', (cmd) => ({ cmd, login: false })],
  opencode: ['bash', (command) => ({ command, description: 'Run the doctor' })],
  gemini: ['run_shell_command', (command) => ({ command })],
  copilot: ['bash', (command) => ({ command, description: 'Run the doctor' }), ['--allow-all-paths']],
};

test.each(Object.keys(SHELL_TOOLS))(
  '%s: when its agent runs the doctor, it is the app that matters',
  async (client) => {
    const bench = await makeBench();
    const { home } = bench;
    fs.symlinkSync(onPath('bash'), path.join(home.bin, 'bash'));
    bench.layOut({
      files: { ...GEMINI_TRUST, '.cursor/mcp.json': holding('claude-code', FORMS['claude-code'].http()) },
    });
    const [name, argumentsFor, flags] = SHELL_TOOLS[client];
    const command = `${CLI.join(' ')} doctor --json > report.json`;
    const decide = ({ tools, results }) => {
      const tool = results.length === 0 && tools.find(({ fullName }) => fullName === name);
      return tool ? { tool, args: argumentsFor(command) } : undefined;
    };
    const turn = await bench.turn(client, { decide, flags, env: { SHELL: onPath('bash') } });
    expect(turn.allTools).toContain(name);
    const failures = home.readJson('work/report.json').findings.filter(({ status }) => status === 'fail');
    expect(failures).toMatchObject([{ id: 'client.not-configured', clients: [client] }]);
  },
);
