import { describe, expect, test } from 'vitest';
import { diagnose, homeWithStudio, OLD_TOKEN, KEEP_HTTP } from '../../support/clients.ts';

const codexConfig = (key, { url, token }) => `# my servers
[mcp_servers.${key}] # Studio
# from its settings screen
url = '${url}'
tool_timeout_sec = 1260 # builds are slow

[mcp_servers.other]
command = "other"

[mcp_servers.${key}.http_headers]
Authorization = "Bearer ${token}" # secret
`;

const claudeConfig = (key, { url, token }) => `{"mcpServers": {
  "${key}" : {"type":"http",   "url": "${url}", "timeout": 1.26e6,
     "headers": {"Authorization": "Bearer ${token}"}},
  "other": {"command": "other"}
}}`;

describe.each([
  ['codex', '.codex/config.toml', '"narraleaf studio"', codexConfig],
  ['claude-code', '.claude.json', 'workspace', claudeConfig],
])('an entry whose name %s refuses', (client, file, refused, config) => {
  test('changes in its name and its stale token alone', async () => {
    const { home, studio } = await homeWithStudio();
    for (const args of [
      ['doctor', '--fix', '--yes'],
      ['setup', client],
    ]) {
      home.write(file, config(refused, { ...studio, token: OLD_TOKEN }));
      expect((await home.run([...args, ...KEEP_HTTP])).exit).toBe(0);
      expect(home.read(file)).toBe(config('narraleaf', studio));
    }
  });

  test('gets its name back from undo, in a file that has changed since', async () => {
    const { home, studio } = await homeWithStudio();
    home.write(file, config(refused, studio));
    await home.run(['doctor', '--fix', '--yes', ...KEEP_HTTP]);
    home.write(file, `${home.read(file)}\n`);
    expect((await home.run(['undo', '--yes'])).exit).toBe(0);
    expect(home.read(file)).toBe(`${config(refused, studio)}\n`);
  });
});

test.each([[['doctor', '--fix', '--yes', '--client', 'grok']], [['setup', 'grok']]])(
  '%j gives Grok an entry of its own, and leaves the name of the one that it imports from Claude Code',
  async (args) => {
    const { home, studio } = await homeWithStudio();
    const imported = claudeConfig('narraleaf.studio', studio);
    home.write('.claude.json', imported);
    home.write('.grok/config.toml', '');
    await home.run(args);
    expect(home.read('.claude.json')).toBe(imported);
    expect(home.read('.grok/config.toml')).toContain('[mcp_servers.narraleaf]');
    expect((await diagnose(home)).failures).toEqual([]);
  },
);
