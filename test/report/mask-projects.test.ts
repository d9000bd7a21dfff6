import { expect, test } from 'vitest';
import { maskProjects } from '../../src/report/mask/projects.ts';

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
  ['~', '~/<folder>/token.txt'],
  ['/', '~/<folder>/token.txt'],
])('from the working folder %s, a path is shown as %s', (cwd, shown) => {
  const [masked] = maskProjects([finding({ details: { tokenFile: '~/garden/token.txt' } })], cwd);
  expect(masked.details).toEqual({ tokenFile: shown });
});

test.each([
  ['~/novels/garden/token.txt', '~/<folder>/token.txt'],
  ['~/Documents/秘密の庭/.codex/config.toml', '~/Documents/<folder>/.codex/config.toml'],
  ['D:\\庭\\NarraLeaf Studio\\NarraLeaf Studio.exe', 'D:\\<folder>\\NarraLeaf Studio\\NarraLeaf Studio.exe'],
  ['"D:\\庭\\Studio.exe"', '"D:\\<folder>\\Studio.exe"'],
  ['/mnt/d/garden/token.txt', '/mnt/d/<folder>/token.txt'],
  ['~/Library/Mobile Documents/garden/token.txt', '~/<folder>/token.txt'],
  ['~/Downloads/NarraLeaf Studio.app/Contents/MacOS/NarraLeaf Studio'],
  ['~\\AppData\\Local\\Programs\\NarraLeaf Studio\\NarraLeaf Studio.exe'],
  ['C:\\ProgramData\\OpenAI\\Codex\\config.toml'],
  ['/tmp/.mount_NarraLx1/narraleaf-studio'],
  ['http://0.0.0.0:47219/mcp'],
])('a folder that the author named is hidden, though no finding calls it a project: %s', (path, shown = path) => {
  const at = (text) => finding({ scope: 'user', file: text, details: { command: text, tokenFile: text, found: text } });
  expect(maskProjects([at(path)])).toEqual([at(shown)]);
  expect(maskProjects([at(shown)])).toEqual([at(shown)]);
});

test("a project has its folder's number, also when two have one name", () => {
  const masked = maskProjects([
    finding({ details: { projects: ['garden', 'garden'], folders: ['~/garden', '~/copy'] } }),
    finding({ details: { project: 'garden', folder: '~/copy' } }),
  ]);
  expect(masked.map(({ details }) => details)).toEqual([
    { projects: ['<project-1>', '<project-2>'], folders: ['<project-1>', '<project-2>'] },
    { project: '<project-2>', folder: '<project-2>' },
  ]);
});

test.each([
  ['garden', '<name>'],
  ['narraleaf-garden', '<name>'],
  ['NarraLeaf-Studio', 'NarraLeaf-Studio'],
])('an entry named %s is shown as %s', (name, shown) => {
  expect(maskProjects([finding({ id: 'client.ok', details: { name } })])[0].details).toEqual({ name: shown });
});
