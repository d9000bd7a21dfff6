// Checks the GitHub Actions workflows with actionlint.
import path from 'node:path';
import { execa } from 'execa';
import { root } from './root.js';
import { condaTool } from './tools.js';

const actionlint = path.join(await condaTool('actionlint', '1.7.12'), 'bin', 'actionlint');
const { exitCode } = await execa(actionlint, { cwd: root, stdio: 'inherit', reject: false });
process.exitCode = exitCode ?? 1;
