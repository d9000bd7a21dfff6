import type { Server } from '../../clients/resolving/server.ts';
import type { ToolRule } from '../../clients/tool-use.ts';
import { relayLimitsOf } from '../../clients/tools/relay-limits.ts';
import { relayToolsFor } from '../../model/relay-tools.ts';
import { groupBy } from '../../model/group-by.ts';
import { BUILT_IN_TOOLS } from '../../model/of-studio/tools.ts';
import type { Check, Found } from '../check.ts';
import type { JudgedClient, JudgedFolder } from '../judged-client.ts';
import { toolAccessFindings } from './access.text.ts';

/** The limit on how many folders a client's tool permissions are checked in. Its config can list thousands. */
const MAX_FOLDERS = 300;
const MAX_TOOLS_NAMED = 5;
const VERDICTS = ['hidden', 'refused'] as const;

type OwnFinding = Found<typeof toolAccessFindings>;
type Verdict = (typeof VERDICTS)[number];

export const toolAccessCheck = {
  findings: toolAccessFindings,
  client(client) {
    const usable = [client.everywhere, ...client.folders.slice(0, MAX_FOLDERS)].filter(
      ({ best }) => best && isLoaded(best.server),
    );
    const losses = usable.flatMap((place) => lossesIn(client, place));
    return VERDICTS.flatMap((verdict) => findingsFor(client, usable, losses, verdict));
  },
} satisfies Check;

/** The tools that a client hides, or refuses to call, in one folder. */
interface LostTools {
  readonly verdict: Verdict;
  readonly place: JudgedFolder;
  readonly server: Server;
  /** The permission rule that blocks the most tools. Removing this rule may reveal another. */
  readonly rule: ToolRule;
  readonly tools: readonly string[];
  /** True when the rules leave the agent none of Studio's tools. */
  readonly isTotal: boolean;
}

/** Gives a finding for each permission rule that blocks tools, user-wide rules before those of single folders. */
function findingsFor(
  client: JudgedClient,
  usable: readonly JudgedFolder[],
  all: readonly LostTools[],
  verdict: Verdict,
): OwnFinding[] {
  const { everywhere, here, evidence } = client;
  const losses = all.filter((loss) => loss.verdict === verdict);
  const totalIn = new Set(losses.flatMap(({ place, isTotal }) => (isTotal ? [place] : [])));
  const current = usable.includes(here) ? here : everywhere;
  const isTotalEverywhere = totalIn.has(everywhere) ? totalIn.has(current) : totalIn.size === usable.length;

  return [...groupBy(losses, ({ rule }) => JSON.stringify([rule.file, rule.key, rule.value])).values()].map(
    (alike, index) => {
      const [{ server, rule, tools, isTotal, place }] = alike;
      // While Studio is closed, rules are checked against our built-in list of its tools, which may be out of date.
      const isSure = evidence.tools !== undefined && !rule.unconfirmed;
      const details = {
        ...(rule.file === undefined ? { variable: rule.key } : { key: rule.key }),
        value: rule.value,
        count: tools.length,
        tools: isTotal ? undefined : tools.slice(0, MAX_TOOLS_NAMED),
        folders: place === everywhere ? undefined : alike.flatMap((each) => each.place.folderView.folder ?? []),
      };
      return {
        id: verdict === 'hidden' ? 'client.tools-hidden' : 'client.calls-refused',
        status: verdict === 'hidden' && isSure && isTotal && isTotalEverywhere && index === 0 ? 'fail' : 'warn',
        clients: [client.state.id],
        file: rule.file,
        details,
        subject: {
          state: client.state,
          server,
          rule,
          folder: place.folderView.folder,
          stopsAllCalls: alike.some((each) => each.place === current && each.isTotal),
        },
      };
    },
  );
}

function lossesIn({ state, evidence }: JudgedClient, place: JudgedFolder): LostTools[] {
  const server = place.best?.server;
  const accessTo = server && state.client.toolUse?.access?.(state.reader, server, place.folderView.folder);
  if (!accessTo) return [];
  const studios = evidence.tools ?? BUILT_IN_TOOLS;
  const relays = relayToolsFor(relayLimitsOf(state.client, server), studios.length);
  const withheld = [...relays, ...studios].flatMap((tool) => {
    const access = accessTo(tool);
    return 'rule' in access ? { name: tool.name, ...access } : [];
  });
  return VERDICTS.flatMap((verdict) => {
    const lost = withheld.filter((each) => each.verdict === verdict);
    const [widest] = [...groupBy(lost, ({ rule }) => `${rule.file} ${rule.key} ${rule.value}`).values()].sort(
      (a, b) => b.length - a.length,
    );
    if (!widest) return [];
    const ofStudio = (verdict === 'hidden' ? lost : withheld).filter(
      ({ name }) => !relays.some((own) => own.name === name),
    );
    const isTotal = ofStudio.length === studios.length;
    return [{ verdict, place, server, rule: widest[0].rule, tools: lost.map(({ name }) => name), isTotal }];
  });
}

function isLoaded({ entry, block }: Server): boolean {
  return entry.kind !== 'invalid' && (!block || block.unconfirmed === true);
}
