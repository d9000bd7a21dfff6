import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { toolsDir } from '../../../scripts/tools.js';
import { makeHome } from '../../support/home.ts';
import { layOut } from '../../support/scenario.ts';
import { freePort, installStudio, startStudio } from '../../support/studio.ts';
import { askRealClient } from './ask.ts';
import { takeTurn } from './turn.ts';

const SYSTEM_PROGRAMS = ['git', 'sh', 'env'];

/** Creates a test environment: a temporary home with the real clients, a fake Studio and a proxy that refuses all. */
export async function makeBench(studioOptions = {}) {
  if (!process.env.NARRALEAF_REAL_CLIENTS) throw new Error('Run these tests with npm run test:clients.');
  const home = makeHome();
  const programs = { ...JSON.parse(process.env.NARRALEAF_REAL_CLIENTS), node: process.execPath };
  for (const name of SYSTEM_PROGRAMS) programs[name] = onPath(name);
  for (const [name, file] of Object.entries(programs)) fs.symlinkSync(file, path.join(home.bin, name));
  // All test homes share one Copilot CLI cache folder. Otherwise Copilot would unpack 235 MB into each home.
  const unpacked = path.join(toolsDir, 'copilot-unpacked');
  fs.mkdirSync(unpacked, { recursive: true });
  fs.symlinkSync(unpacked, path.join(home.folder('.cache/copilot'), 'pkg'));

  const [studio, proxy, model] = await Promise.all([startStudio(home, studioOptions), startRefuser(), startRefuser()]);
  const facts = {
    PORT: studio.port,
    TOKEN: studio.token,
    OLD_PORT: await freePort(),
    STUDIO: installStudio(home),
    PROXY: proxy.url,
  };
  return {
    home,
    studio,
    proxy,
    facts,
    layOut: (scenario) => layOut(home, scenario, facts),
    /** Runs the real client to see whether it connects to Studio. Returns `{connects, output}`. */
    ask: (client, { cwd = 'work', env = {}, patient = false } = {}) =>
      askRealClient(client, { home, studio, model, cwd: home.folder(cwd), env, patient }),
    /** Runs one prompt with a fake model. Returns the Studio tools `offered` to it and the `result` of its call. */
    turn: (client, { cwd = 'work', ...options } = {}) =>
      takeTurn(client, { home, studio, cwd: home.folder(cwd), ...options }),
  };
}

export function onPath(name) {
  return process.env.PATH.split(path.delimiter)
    .map((folder) => path.join(folder, name))
    .find((file) => fs.existsSync(file));
}

/** Starts a fake proxy or model API that refuses every request. `received()` returns every byte sent to it. */
export async function startRefuser() {
  let received = '';
  const server = http.createServer((request, response) =>
    request.resume().on('end', () => response.writeHead(400).end()),
  );
  server.on('connection', (socket) => socket.on('data', (chunk) => (received += chunk.toString('latin1'))));
  server.on('connect', (_, socket) => socket.on('error', () => {}).end('HTTP/1.1 403 Forbidden\r\n\r\n'));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, received: () => received };
}
