import { BUILT_IN_TOOLS } from '../../src/model/of-studio/tools.ts';
import type { Host } from '../../src/platform/host.ts';
import { findHolder } from '../../src/platform/ports/holder.ts';
import { withScratch } from '../../src/platform/processes/scratch.ts';
import { TOOL_TIMEOUT_MS } from '../../src/platform/processes/system-tools.ts';
import { typedPath } from '../../src/platform/terminal/typed-path.ts';
import { bridgeProbeCommand, probeBridge } from '../../src/studio/endpoint/bridge-probe.ts';
import { findStudioExecutable } from '../../src/studio/install/executable.ts';
import type { StudioState } from '../../src/studio/observe.ts';
import { studioProcesses } from '../../src/studio/processes.ts';
import { findSkillSource } from '../../src/studio/skill.ts';
import { bridgeEnvironment } from '../../src/workflows/deep/environment.ts';
import { heldIf, type Assumption, type Outcome } from './assumption.ts';

const NOT_SERVING: Outcome = { untried: 'Studio is not serving' };
const NO_PROGRAM: Outcome = { untried: "Studio's program was not found. Name it with --studio PATH" };

/** Lists this CLI's assumptions about Studio, each with a check to run. `typed` is the path given with `--studio`. */
export async function studioAssumptions(host: Host, studio: StudioState, typed?: string): Promise<Assumption[]> {
  const { profile, settingsFile, settings, endpoint } = studio;
  const found = await findStudioExecutable(host);
  const executable = typed === undefined ? found : typedPath(host, typed);
  const whileServing =
    (check: (port: number) => Outcome | Promise<Outcome>): Assumption['check'] =>
    () =>
      endpoint?.kind === 'serving' ? check(endpoint.port) : NOT_SERVING;

  return [
    {
      claim: "Studio's settings are where we look, with values that we understand",
      check: () =>
        settingsFile.kind === 'read'
          ? heldIf(settingsFile.ignored.length === 0, `we cannot use ${settingsFile.ignored.join(', ')}`)
          : { broken: `${settingsFile.target.file} (${settingsFile.kind})` },
    },
    {
      claim: 'Studio is recognised on its port, takes the token and completes the handshake',
      check: () => heldIf(endpoint?.kind === 'serving', describeEndpoint(studio)),
    },
    {
      claim: 'Studio has the built-in tools that we list, and marks the same ones as writes',
      check: whileServing(() => compareTools(studio)),
    },
    {
      claim: 'We understand the answer of agent_status',
      check: whileServing(() => heldIf(studio.status, 'it was refused or not parsed')),
    },
    {
      claim: "The process list shows Studio with its command line, and that process holds Studio's port",
      check: whileServing((port) => findProcess(host, profile.dir, port)),
    },
    { claim: "We find Studio's program by ourselves", check: () => heldIf(found, 'it is in no place that we search') },
    {
      claim: "Studio's bridge passes a call on to Studio",
      check: whileServing(async (port) => {
        if (executable === undefined) return NO_PROGRAM;
        // `--mcp-stdio` makes Studio send its token to the URL in its settings file. If that URL has the wrong port,
        // stop here, so that the token cannot reach another program.
        if (settings?.urlPort !== port) return { broken: "the url in Studio's settings does not name its port" };
        const command = bridgeProbeCommand(executable, profile.dir, []);
        const outcome = await withScratch((scratch) => probeBridge(scratch, command, bridgeEnvironment(host)));
        return heldIf(outcome === 'answers', outcome);
      }),
    },
    {
      claim: "Studio's skill is in resources/agent/skills of its installation",
      check: async () =>
        executable === undefined
          ? NO_PROGRAM
          : heldIf((await findSkillSource(host, profile, executable))?.isBundled, `there is none for ${executable}`),
    },
  ];
}

function describeEndpoint({ endpoint }: StudioState): string {
  if (!endpoint || endpoint.kind === 'down') return 'nothing answered. Is Studio open, with agent access on?';
  return endpoint.kind === 'faulty' ? `${endpoint.problem} at the stage ${endpoint.stage}` : endpoint.kind;
}

function compareTools({ tools = [], writeTools = [] }: StudioState): Outcome {
  const known = BUILT_IN_TOOLS.map(({ name }) => name);
  const differences = Object.entries({
    missing: known.filter((name) => !tools.includes(name)),
    // Leave out plugin tools, which are the only tools with `__` in their names.
    new: tools.filter((name) => !known.includes(name) && !name.includes('__')),
    'marked differently': BUILT_IN_TOOLS.flatMap(({ name, readOnly }) =>
      tools.includes(name) && readOnly === writeTools.includes(name) ? [name] : [],
    ),
  }).flatMap(([kind, names]) => (names.length > 0 ? [`${kind}: ${names.join(', ')}`] : []));
  return heldIf(differences.length === 0, differences.join('; '));
}

/**
 * Checks that we can find Studio's process and that it listens on `port`. The lookups run tasklist, PowerShell and
 * netstat on Windows, and ps and lsof on macOS.
 */
async function findProcess(host: Host, profileDir: string, port: number): Promise<Outcome> {
  const processes = await studioProcesses(host, profileDir);
  if (!processes?.length) return { broken: processes ? 'no process looks like Studio' : 'no list could be read' };
  if (!processes.some(({ commandLine }) => commandLine)) return { broken: 'no command line could be read' };
  const holder = await findHolder(host, port, TOOL_TIMEOUT_MS);
  return heldIf(
    processes.some(({ pid }) => pid === holder.pid),
    `the port's holder is ${holder.name ?? 'unknown'}`,
  );
}
