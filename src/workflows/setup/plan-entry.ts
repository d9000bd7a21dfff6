import { isEmptyDraft } from '../../changes/draft.ts';
import { isMendedByFix } from '../../checks/clients/unreadable.ts';
import { clientName } from '../../clients/index.ts';
import type { ClientState } from '../../clients/observe.ts';
import { createReader } from '../../clients/reading/reader.ts';
import { atScope, type AtScope } from '../../clients/resolving/at-scope.ts';
import { mergesDefinitions } from '../../clients/resolving/combine.ts';
import { pathOf } from '../../clients/resolving/definitions.ts';
import { needsCodePage } from '../../config-file/encoding.ts';
import { describeDamage, describeRepair } from '../../messages/changes/damage.ts';
import { startWaitEdit } from '../../clients/tools/start-wait.ts';
import { setupMessages } from '../../messages/commands/setup.ts';
import { extensionMessages } from '../../messages/extension.ts';
import type { ClientId, WritableScope } from '../../model/client-id.ts';
import { isHardLinked } from '../../platform/files.ts';
import { readAnsiCodePage } from '../../platform/windows/registry.ts';
import { connectStep, type WantedEntry } from '../../repairs/connect.ts';
import { installedRelay } from '../../repairs/installed-relay.ts';
import type { Obstacle } from '../../repairs/new-entry.ts';
import { renameFix } from '../../repairs/rename.ts';
import type { Planner } from '../changing/planner.ts';
import type { Context } from '../context.ts';
import type { Prepared } from './prepare.ts';

/** The most edit-and-recheck rounds for one server entry. After that, `setup` assumes another file overrides it. */
const MAX_STEPS = 8;

export interface Refusal {
  readonly client: ClientId;
  readonly code: Obstacle | 'config-unreadable';
  readonly message: string;
}

export async function planEntry(
  planner: Planner,
  state: ClientState,
  scope: WritableScope,
  wanted: WantedEntry,
  { evidence, reader }: Prepared,
): Promise<Refusal | undefined> {
  const before = planner.draft();
  const refuse = (obstacle: Obstacle): Refusal => {
    planner.reset(before);
    return obstacleRefusal(planner.outcome(), state.id, obstacle, wanted.destination.target.file);
  };
  for (let count = 0; count < MAX_STEPS; count += 1) {
    const context = planner.outcome();
    const files = isEmptyDraft(planner.draft()) ? reader : createReader(context.host);
    const { server, damaged } = atScope(files, state.client, scope, evidence.link);
    if (damaged) return damageRefusal(context, state.id, damaged);
    if (server && state.client.dialect.refusesName?.(server.name)) {
      const renaming = renameFix(state, server);
      if (!renaming || !(await planner.add(renaming.edits, evidence.link))) return refuse('entry-conflict');
      continue;
    }
    const installed = server || scope !== 'user' ? undefined : installedRelay(state, evidence);
    // Add no server entry if a plugin or a Claude Desktop extension already provides the relay. `--transport` overrides
    // this for a plugin. It does not for the extension, because Claude Desktop would then list every tool twice.
    if (installed && (installed.top.source.isExtension || !wanted.transport)) {
      context.terminal.print(
        `${context.style.mark('note')} ${extensionMessages[context.language].noSecondEntry(state.client.name)}`,
      );
      return undefined;
    }
    const step = connectStep(state, server, wanted, evidence);
    if (step.kind === 'done') {
      const clear = server && state.client.block?.(files, server)?.clear;
      if (clear) await planner.add(clear, evidence.link);
      const startWait = server && startWaitEdit(files, state.client, server);
      if (startWait) await planner.add([startWait], evidence.link);
      return undefined;
    }
    if (step.kind === 'obstacle') return refuse(step.obstacle);

    const skippedBefore = planner.skipCount();
    const edit = {
      kind: 'set',
      target: step.definition.source.target,
      path: pathOf(step.definition),
      value: step.value,
    } as const;
    if (!(await planner.add([edit, ...state.afterRewrite], evidence.link))) {
      return planner.skipCount() > skippedBefore ? undefined : refuse('entry-conflict');
    }
    // A new entry needs no recheck, unless the app merges it with entries of the same name in other config files.
    if (!server && !mergesDefinitions(state.client)) return undefined;
  }
  return refuse('entry-conflict');
}

export function obstacleRefusal(
  { language, mask, cli }: Context,
  id: ClientId,
  obstacle: Obstacle,
  file: string,
): Refusal {
  const text = setupMessages[language];
  const name = clientName(id);
  const withStudio = cli(`setup ${id} --transport stdio --studio PATH`);
  const message = {
    'no-token': text.noToken,
    'no-executable': text.noExecutable(name, withStudio),
    'token-exposed': (isHardLinked(file) ? text.linked : text.exposed)(mask(file), withStudio),
    'relay-unreachable': text.relayUnreachable(cli(`setup ${id} --transport stdio`)),
    'entry-conflict': text.conflict(name, mask(file), cli('doctor')),
  }[obstacle];
  return { client: id, code: obstacle, message };
}

export async function damageRefusal(
  { host, language, mask, cli }: Context,
  id: ClientId,
  file: NonNullable<AtScope['damaged']>,
): Promise<Refusal> {
  const { source, damage } = file;
  const codePage = needsCodePage(damage) ? await readAnsiCodePage(host) : undefined;
  const fix = isMendedByFix(file, codePage) ? cli(`doctor --fix --client ${id}`) : undefined;
  const step = describeRepair(language, damage, fix);
  const message = setupMessages[language].damaged(mask(source.target.file), describeDamage(language, damage), step);
  return { client: id, code: 'config-unreadable', message };
}
