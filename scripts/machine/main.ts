import { parseArgs } from 'node:util';
import { currentHost } from '../../src/platform/host.ts';
import { createMask } from '../../src/report/mask/index.ts';
import { observeStudio } from '../../src/studio/observe.ts';
import { locateProfile } from '../../src/studio/profile.ts';
import type { Outcome } from './assumption.ts';
import { studioAssumptions } from './studio.ts';
import { systemAssumptions } from './system.ts';

const { values } = parseArgs({ options: { studio: { type: 'string' }, 'user-data-dir': { type: 'string' } } });
const host = currentHost();
const mask = createMask(host);
const studio = await observeStudio(host, locateProfile(host, values['user-data-dir']));
const assumptions = [...(await studioAssumptions(host, studio, values.studio)), ...systemAssumptions(host, studio)];

const broken: string[] = [];
const untried: string[] = [];
for (const { claim, check } of assumptions) {
  process.stderr.write(`Trying: ${claim}\n`);
  const outcome = await Promise.resolve()
    .then(check)
    .catch((error: unknown): Outcome => ({ broken: `the trial threw ${String(error).split('\n')[0]}` }));
  if (outcome === 'held') continue;
  if ('broken' in outcome) broken.push(`- ${claim}: ${outcome.broken}`);
  else untried.push(`- ${claim}: ${outcome.untried}`);
}

const lines = [
  `${host.platform} ${host.release} ${host.arch}, Node.js ${process.versions.node}, Studio ${studio.version ?? 'unknown'}`,
  `${assumptions.length - broken.length - untried.length} of ${assumptions.length} assumptions held.`,
  ...(broken.length > 0 ? ['', 'Did not hold:', ...broken] : []),
  ...(untried.length > 0 ? ['', 'Not tried:', ...untried] : []),
];
console.log(mask(lines).join('\n'));
process.exitCode = broken.length > 0 ? 1 : 0;
