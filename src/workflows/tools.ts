import type { Evidence } from '../checks/evidence.ts';
import type { Finding } from '../checks/finding.ts';
import { judgeClients } from '../checks/judge-clients.ts';
import { judgeStudio } from '../checks/judge-studio.ts';
import { hasTools, judgePlugin } from '../checks/plugins/plugins.ts';
import { judgeName, resolveName, type ToolOrPlugin } from '../checks/plugins/tool-name.ts';
import { withoutSymptoms } from '../checks/same-cause.ts';
import { EXIT } from '../model/exit.ts';
import type { Host } from '../platform/host.ts';
import { withClientFixes } from '../repairs/index.ts';
import { withStudioFixes } from '../repairs/studio.ts';
import { describeFindings } from '../report/findings.ts';
import { hideTokensIn } from '../report/mask/index.ts';
import { renderTools, type OfferedTool } from '../report/tools.ts';
import type { Result } from '../report/view.ts';
import type { StudioState } from '../studio/observe.ts';
import {
  ownerLookup,
  pluginStates,
  readPluginFacts,
  type PluginFacts,
  type PluginState,
} from '../studio/plugin-state.ts';
import type { Context } from './context.ts';
import { gatherEvidence } from './evidence.ts';
import { observeWithSpinner } from './observe-with-spinner.ts';
import { observeClients } from './observe-clients.ts';

export async function showTools(context: Context, typed: string | undefined): Promise<Result> {
  const { host } = context;
  const studio = await observeWithSpinner(context);
  const facts = readPluginFacts(host, context.profile, studio);
  const states = pluginStates(facts);
  // Mask any token pasted in as the tool name now. Once the name is lower-cased, the token would not be recognised.
  const name = typed?.trim() ? hideTokensIn(context.mask(typed)) : undefined;

  const judged = name === undefined ? judgeAll(states, facts) : [judgeName(name, states, facts)];
  const found = studio.tools
    ? judged
    : [...withStudioFixes(judgeStudio(studio, 'none'), studio).slice(0, 1), ...judged.filter(isShownByFiles)];
  const named = name === undefined ? undefined : (resolveName(name, states, facts) ?? {});
  const tools = context.mask(offeredTools(states, facts).filter((tool) => !named || isNamed(tool, named)));
  const hidden = named && studio.tools ? await hiddenByClients(host, studio, tools) : [];
  const findings = describeFindings(context, withoutSymptoms([...hidden, ...found]), host.now());

  const failed = !studio.tools || found.some(({ status }) => status === 'fail') ? EXIT.failed : EXIT.ok;
  return {
    exit: found[0]?.id === 'network.unreachable' ? EXIT.inconclusive : failed,
    json: { tools, findings },
    text: renderTools(context, tools, findings),
  };
}

async function hiddenByClients(host: Host, studio: StudioState, named: readonly OfferedTool[]): Promise<Finding[]> {
  const { clients } = observeClients(host, studio.link, [], { withMisplaced: false });
  const evidence = await gatherEvidence(host, studio, clients);
  const tools = evidence.tools?.filter((tool) => named.some(({ name }) => name === tool.name)) ?? [];
  const ids = new Set(['client.tools-hidden', 'client.calls-refused', 'client.tool-cap']);
  const toolFindings = (seen: Evidence): Finding[] =>
    judgeClients(clients, seen, false).filter(({ id }) => ids.has(id));
  // Run the checks twice. The first run covers only the tools that the user named, and shows which apps block them. The
  // second covers all of Studio's tools, so that the findings we print for those apps have the right tool counts.
  const losing = new Set(toolFindings({ ...evidence, tools }).map(({ id, clients: who }) => `${id} ${who?.join()}`));
  const causes = toolFindings(evidence).filter(
    (finding) =>
      losing.has(`${finding.id} ${finding.clients?.join()}`) ||
      (tools.length > 0 && finding.id === 'client.tool-cap' && finding.details.cap),
  );
  return withClientFixes(causes, evidence).filter(({ id }) => ids.has(id));
}

function judgeAll(states: readonly PluginState[], facts: PluginFacts): Finding[] {
  return states
    .filter(hasTools)
    .map((plugin) => judgePlugin(plugin, facts))
    .filter(({ status }) => status === 'warn');
}

/** Whether this plugin finding comes from Studio's files alone, and so is valid even while Studio is closed. */
function isShownByFiles({ id }: Finding): boolean {
  return id === 'plugin.failed' || id === 'plugin.tools-off';
}

function offeredTools(states: readonly PluginState[], facts: PluginFacts): OfferedTool[] {
  const ownerOf = ownerLookup(states);
  const toolsOf = new Map(facts.projects?.map((project) => [project, new Set(project.pluginTools)]));
  return [...new Set([...facts.tools, ...states.flatMap(({ offered }) => offered)])].map((name) => {
    const plugin = ownerOf(name);
    const projects = plugin?.offeredBy.filter((project) => toolsOf.get(project)?.has(name));
    return { name, plugin: plugin?.id, folders: projects?.map(({ path }) => path) };
  });
}

function isNamed(offered: OfferedTool, { tool, plugin }: ToolOrPlugin): boolean {
  return tool === undefined ? plugin !== undefined && offered.plugin === plugin.id : offered.name === tool;
}
