import { portMessages } from '../messages/commands/port.ts';
import { EXIT } from '../model/exit.ts';
import type { Status } from '../model/status.ts';
import { DEFAULT_DYNAMIC } from '../platform/ports/free-port.ts';
import {
  deleteRuleCommand,
  reclaimCommands,
  RESTORE_DYNAMIC_RANGE,
  excludePortCommand,
} from '../platform/windows/admin-commands.ts';
import type { PortSurvey } from '../studio/endpoint/port-survey.ts';
import { indented } from './layout.ts';
import type { Result, View } from './view.ts';

const EXITS = {
  free: EXIT.ok,
  studio: EXIT.ok,
  'in-use': EXIT.failed,
  reserved: EXIT.failed,
  unknown: EXIT.inconclusive,
};

type Messages = (typeof portMessages)['en'];

interface Remark {
  readonly status: Status;
  readonly text: string;
}

/** Commands that a Windows administrator can run to make a port usable, so that Studio need not move. */
interface AdminRemedy {
  readonly purpose: string;
  readonly commands: readonly string[];
}

export function portResult(view: View, unmasked: PortSurvey): Result {
  const survey = view.mask(unmasked);
  const say = portMessages[view.language];
  const { style } = view;
  const verdict = stateRemark(say, survey);
  const remarks = [verdict, riskRemark(say, survey), studioPortRemark(say, survey)].filter(
    (remark) => remark !== undefined,
  );
  const remedy = nextStep(view, say, survey);
  const admin = adminRemedy(say, survey);

  const lines = [
    ...remarks.map(({ status, text }) => `${style.mark(status)} ${text}`),
    ...(remedy ? [`  ${style.arrow} ${remedy}`] : []),
    ...(admin ? ['', admin.purpose, ...indented(admin.commands)] : []),
  ];
  return {
    exit: EXITS[survey.state],
    json: { ...survey, summary: verdict.text, remedy, adminCommands: admin?.commands ?? [] },
    text: lines.join('\n'),
  };
}

function stateRemark(say: Messages, survey: PortSurvey): Remark {
  const { port } = survey;
  switch (survey.state) {
    case 'free':
      return { status: 'ok', text: say.free(port) };
    case 'studio':
      return survey.answering
        ? { status: 'ok', text: say.studio(port, survey.pid) }
        : { status: 'warn', text: say.studioSilent(port) };
    case 'in-use': {
      const { rule, pid, name, listening } = survey;
      if (rule) return { status: 'fail', text: say.forwarded(port, `${rule.connectAddress}:${rule.connectPort}`) };
      if (pid !== undefined) return { status: 'fail', text: say.held(port, pid, name) };
      return { status: 'fail', text: listening ? say.heldByUnknown(port) : say.heldUnseen(port) };
    }
    case 'reserved':
      return { status: 'fail', text: survey.range ? say.excluded(port, survey.range) : say.denied(port) };
    case 'unknown':
      return { status: 'skipped', text: say.unknown(port, say.unseen[survey.reason]) };
  }
}

function riskRemark(say: Messages, { state, risk }: PortSurvey): Remark | undefined {
  if (!risk || (state !== 'free' && state !== 'studio')) return undefined;
  return { status: 'warn', text: risk.range ? say.inDynamicRange(risk.range) : say.fetchRefuses };
}

function studioPortRemark(say: Messages, { state, port, studioPort, settings }: PortSurvey): Remark | undefined {
  if (port !== studioPort)
    return settings === 'read' ? { status: 'note', text: say.studioUses(studioPort) } : undefined;
  return state === 'studio' ? undefined : { status: 'note', text: say.ownPort[settings] };
}

function nextStep({ cli }: View, say: Messages, survey: PortSurvey): string | undefined {
  const isOwn = survey.port === survey.studioPort;
  const canMove = survey.settings === 'read';
  if (survey.state === 'unknown') return say.runOutside[survey.reason];
  if (survey.state === 'studio' && !survey.answering) return say.diagnose(cli('doctor'));
  if (survey.state === 'in-use' || survey.state === 'reserved' || survey.risk) {
    return isOwn && canMove ? say.moveAway(cli('port --set auto')) : say.findAnother(cli('port --free'));
  }
  if (survey.state === 'studio') return undefined;
  if (isOwn) return say.notListening(cli('doctor'));
  return canMove ? say.moveHere(cli(`port --set ${survey.port}`)) : undefined;
}

function adminRemedy(say: Messages, survey: PortSurvey): AdminRemedy | undefined {
  const { port, risk } = survey;
  if (survey.state === 'in-use') {
    return survey.rule && { purpose: say.admin.deleteRule, commands: [deleteRuleCommand(survey.rule)] };
  }
  if (survey.state === 'unknown' || (survey.state === 'reserved' && !survey.range)) return undefined;
  // Windows' dynamic (ephemeral) port range starts at 49152 by default. If `port` is lower and yet inside the range,
  // the range has been changed, so we advise restoring the default.
  if (risk?.range && port < DEFAULT_DYNAMIC.start) {
    return { purpose: say.admin.restoreRange, commands: [RESTORE_DYNAMIC_RANGE] };
  }
  if (survey.state === 'reserved') return { purpose: say.admin.reclaim, commands: reclaimCommands(port) };
  return risk?.range && { purpose: say.admin.setAside, commands: [excludePortCommand(port)] };
}
