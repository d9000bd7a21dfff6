import { expect, test } from 'vitest';
import { maskProjects } from '../../src/report/mask-projects.ts';

const finding = (fields) => ({ id: 'x', status: 'fail', details: {}, fixable: false, ...fields });

test('one folder has one placeholder throughout, however Windows spells it', () => {
  const masked = maskProjects([
    finding({ details: { folders: ['D:/novels/garden', 'D:/novels/garden 2'] } }),
    finding({
      scope: 'project',
      file: 'd:\\novels\\garden\\.cursor\\mcp.json',
      details: { folder: 'D:\\novels\\garden\\' },
    }),
    finding({ details: { tokenFile: 'D:\\novels\\garden 2\\.env' } }),
  ]);
  expect(masked.map(({ file, details }) => [file, details])).toEqual([
    [undefined, { folders: ['<project-1>', '<project-2>'] }],
    ['<project-1>\\.cursor\\mcp.json', { folder: '<project-1>' }],
    [undefined, { tokenFile: '<project-2>\\.env' }],
  ]);
  expect(maskProjects(masked)).toEqual(masked);
});

test.each([
  ['project', '~/小説/庭/.mcp.json', '<project-1>/.mcp.json'],
  ['project', '~/.secret-novel/opencode.json', '<project-1>/opencode.json'],
  ['local', '/srv/garden/.claude/settings.local.json', '<project-1>/.claude/settings.local.json'],
  [undefined, '~/garden/.claude/mcp.json', '<project-1>/.claude/mcp.json'],
  [undefined, '~/.config/Claude/config.json', '~/.config/Claude/config.json'],
  ['local', '~/.claude.json', '~/.claude.json'],
  ['project', '~/.cursor/mcp.json', '~/.cursor/mcp.json'],
  ['user', '/opt/codex/config.toml', '/opt/codex/config.toml'],
  ['system', '/etc/codex/config.toml', '/etc/codex/config.toml'],
])('a file of scope %s at %s is shown as %s', (scope, file, shown) => {
  expect(maskProjects([finding({ clients: ['codex'], scope, file })])[0].file).toBe(shown);
});

test("a project's name is hidden in an error, but is not mistaken for a value that happens to match", () => {
  const [masked] = maskProjects([
    finding({ details: { projects: ['Disabled'], reason: 'disabled', error: 'Could not load into "Disabled"' } }),
  ]);
  expect(masked.details).toEqual({
    projects: ['<project-1>'],
    reason: 'disabled',
    error: 'Could not load into "<project-1>"',
  });
});

test.each([
  ['~/garden', '<project-1>/token.txt'],
  ['~', '~/garden/token.txt'],
  ['/', '~/garden/token.txt'],
])('from the working folder %s, a path is shown as %s', (cwd, shown) => {
  const [masked] = maskProjects([finding({ details: { tokenFile: '~/garden/token.txt' } })], cwd);
  expect(masked.details).toEqual({ tokenFile: shown });
});
