import { createRequire } from 'node:module';
import fs from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { npmTool, provide } from '../../../../scripts/tools.js';

const version = '4.139.1';

/**
 * The timeout of one UI action. It is short so that we soon retry `MCP: List Servers`, which stays empty if opened too
 * early.
 */
const STEP = { timeout: 10_000 };
const PATIENCE_MS = 120_000;
const CHROMIUM = '/usr/bin/chromium';
const AGENT = {
  publisher: 'test',
  name: 'scripted',
  version: '1.0.0',
  engines: { vscode: '^1.100.0' },
  main: 'agent.cjs',
  activationEvents: ['onStartupFinished'],
};

/** Installs VS Code's npm dependencies and Playwright. Native modules are not compiled, as MCP needs none. */
async function extras(dir) {
  await provide(`code-server-editor-${version}`, async (folder) => {
    const flags = ['--omit=dev', '--ignore-scripts', '--no-audit', '--no-fund'];
    await execa('npm', ['install', ...flags], { cwd: path.join(dir, 'lib', 'vscode') });
    fs.mkdirSync(folder);
  });
  return { playwright: (await npmTool('playwright-core', '1.66.1')).dir };
}

// VS Code's own MCP client, as code-server serves it to a browser.
export default {
  install: {
    npm: 'code-server',
    version,
    command: 'code',
    file: 'out/node/entry.js',
    node: 24,
    apt: { chromium: CHROMIUM },
    extras,
  },
  heavy: true,
  snippet: { file: '.config/Code/User/mcp.json', key: 'servers' },
  ask: (session) =>
    inWindow(session, {}, async (page) => {
      const { until, wasListed, requests } = session;
      const wasRefused = async () => (await requests()).some(({ status }) => status === 401);
      const failure = page.getByText(/state:\sError/).first();
      const isDecided = async () => (await wasListed()) || (await wasRefused()) || failure.isVisible();
      await until(() => startServer(page, session, isDecided), PATIENCE_MS);
      return wasListed();
    }),
  turn: {
    start(session) {
      const { home, url, asked, approve, until } = session;
      const folder = '.config/Code/extensions/scripted';
      home.write(`${folder}/package.json`, AGENT);
      home.write(`${folder}/${AGENT.main}`, fs.readFileSync(new URL('../vscode-agent.cjs', import.meta.url), 'utf8'));
      return inWindow(session, { SCRIPTED_MODEL_URL: url }, async (page) => {
        await until(() => startServer(page, session, () => asked.length > 0));
        const answer = page.locator('.monaco-dialog-box .monaco-button', { hasText: approve ? 'Yes' : 'Cancel' });
        await answer.click({ timeout: PATIENCE_MS });
        await until(() => asked.some(({ results }) => results.length > 0));
        return { hasEnded: () => true };
      });
    },
    steps: (tool) => [[`mcp_narraleaf_stu_${tool}`]],
  },
};

async function inWindow({ home, cwd, installed, start, until, freePort }, env, use) {
  const address = `127.0.0.1:${await freePort()}`;
  const quiet = ['--disable-telemetry', '--disable-update-check', '--disable-workspace-trust'];
  const run = start(
    ['--auth', 'none', '--bind-addr', address, '--user-data-dir', home.folder('.config/Code'), ...quiet, cwd],
    { env: { ...env, PATH: `${home.bin}:/usr/bin:/bin` } },
  );
  const { chromium } = createRequire(import.meta.url)(installed.playwright);
  const browser = await chromium.launch({ executablePath: CHROMIUM, env: { ...home.env, PATH: '/usr/bin:/bin' } });
  try {
    await until(() => run.output().includes('listening on'));
    const page = await browser.newPage();
    await page.goto(`http://${address}/`, { timeout: 0 });
    await until(() => run.output().includes('Launched Extension Host'));
    return await use(page);
  } finally {
    await browser.close();
  }
}

/** Starts the narraleaf server from VS Code's command palette, and returns whether `hasEffect()` became true. */
async function startServer(page, { until }, hasEffect) {
  try {
    await page.keyboard.press('Escape');
    await page.keyboard.press('F1');
    await page.locator('.quick-input-box input').fill('>MCP: List Servers', STEP);
    for (const hasText of ['MCP: List Servers', 'narraleaf', /Start Server/]) {
      await page.locator('.quick-input-list .monaco-list-row', { hasText }).first().click(STEP);
    }
  } catch (error) {
    if (error.name !== 'TimeoutError') throw error;
    return hasEffect();
  }
  // VS Code asks whether to trust a server that it found in another app's config file.
  const trust = page.getByRole('button', { name: 'Trust', exact: true });
  return until(async () => {
    if (await trust.isVisible()) await trust.click();
    return hasEffect();
  }, STEP.timeout);
}
