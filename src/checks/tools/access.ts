import type { Server } from '../../clients/resolving/server.ts';
import type { ToolRule } from '../../clients/tool-use.ts';
import { relayLimitsOf } from '../../clients/tools/relay-limits.ts';
import { relayToolsFor } from '../../model/relay-tools.ts';
import { groupBy } from '../../model/group-by.ts';
import { BUILT_IN_TOOLS } from '../../model/of-studio/tools.ts';
import type { Check, Found } from '../check.ts';
import { isSurelyBlocked, type JudgedClient, type JudgedFolder } from '../judged-client.ts';
import { toolAccessFindings } from './access.text.ts';

/** A client's config can list thousands of folders, so its tool permissions are checked in only this many. */
const MAX_FOLDERS = 300;
const MAX_TOOLS_NAMED = 5;
const VERDICTS = ['hidden', 'refused'] as const;

type OwnFinding = Found<typeof toolAccessFindings>;
type Verdict = (typeof VERDICTS)[number];

export const toolAccessCheck = { findings: toolAccessFindings, client: checkToolAccess } satisfies Check;

interface LostTools {
  readonly verdict: Verdict;
  readonly place: JudgedFolder;
  readonly server: Server;
  /** Of the client's permission rules that block Studio's tools, the rule that blocks the most tools. */
  readonly rule: ToolRule;
  readonly tools: readonly string[];
  readonly isTotal: boolean;
}

function checkToolAccess(client: JudgedClient): OwnFinding[] {
  const usable = [client.everywhere, ...client.folders.slice(0, MAX_FOLDERS)].filter(
    ({ best }) => best && best.server.entry.kind !== 'invalid' && !isSurelyBlocked(best.server),
  );
  const losses = usable.flatMap((place) => lossesIn(client, place));
  return VERDICTS.flatMap((verdict) => findingsFor(client, usable, losses, verdict));
}

/** Returns a finding for each permission rule that blocks tools. User-wide rules come before single folders' rules. */
function findingsFor(
  client: JudgedClient,
  usable: readonly JudgedFolder[],
  all: readonly LostTools[],
  verdict: Verdict,
): OwnFinding[] {
  const { state, everywhere, here, evidence } = client;
  const losses = all.filter((loss) => loss.verdict === verdict);
  const totalIn = new Set(losses.flatMap(({ place, isTotal }) => (isTotal ? [place] : [])));
  const current = usable.includes(here) ? here : everywhere;
  const isTotalEverywhere = totalIn.has(everywhere) ? totalIn.has(current) : totalIn.size === usable.length;

  const byRule = groupBy(losses, ({ rule }) => JSON.stringify([rule.file, rule.key, rule.value]));
  return [...byRule.values()].map((alike, index) => {
    const [{ server, rule, tools, isTotal, place }] = alike;
    // If Studio did not give us its tool list, we use our built-in copy. That copy may be out of date, so we only warn.
    const isSure = evidence.tools !== undefined && !rule.unconfirmed;
    const details = {
      ...(rule.file === undefined ? { variable: rule.key } : { key: rule.key }),
      value: rule.value,
      count: tools.length,
      tools: isTotal ? undefined : tools.slice(0, MAX_TOOLS_NAMED),
      folders: place === everywhere ? undefined : alike.flatMap((each) => each.place.folderView.folder ?? []),
    };
    const stopsAllCalls = alike.some((each) => each.place === current && each.isTotal);
    return {
      id: verdict === 'hidden' ? 'client.tools-hidden' : 'client.calls-refused',
      status: verdict === 'hidden' && isSure && isTotal && isTotalEverywhere && index === 0 ? 'fail' : 'warn',
      clients: [state.id],
      file: rule.file,
      details,
      subject: { state, server, rule, folder: place.folderView.folder, stopsAllCalls },
    };
  });
}

function lossesIn({ state, evidence }: JudgedClient, place: JudgedFolder): LostTools[] {
  const server = place.best?.server;
  const accessTo = server && state.client.toolUse?.access?.(state.reader, server, place.folderView.folder);
  if (!accessTo) return [];
  const studioTools = evidence.tools ?? BUILT_IN_TOOLS;
  const relayTools = relayToolsFor(relayLimitsOf(state.client, server), studioTools.length);
  const withheld = [...relayTools, ...studioTools].flatMap((tool) => {
    const access = accessTo(tool);
    return 'rule' in access ? { name: tool.name, ...access } : [];
  });
  return VERDICTS.flatMap((verdict) => {
    const lost = withheld.filter((each) => each.verdict === verdict);
    const byRule = groupBy(lost, ({ rule }) => `${rule.file} ${rule.key} ${rule.value}`);
    const [widest] = [...byRule.values()].sort((a, b) => b.length - a.length);
    if (!widest) return [];
    const ofStudio = (verdict === 'hidden' ? lost : withheld).filter(
      ({ name }) => !relayTools.some((own) => own.name === name),
    );
    const isTotal = ofStudio.length === studioTools.length;
    return [{ verdict, place, server, rule: widest[0].rule, tools: lost.map(({ name }) => name), isTotal }];
  });
}
