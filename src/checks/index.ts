import { appProgramCheck } from './app/program.ts';
import { appSettingsCheck } from './app/settings.ts';
import { ccSwitchCheck } from './clients/cc-switch.ts';
import { connectedCheck } from './clients/connected.ts';
import { disabledCheck } from './clients/disabled.ts';
import { exposureCheck } from './clients/exposure.ts';
import { ideFileCheck } from './clients/ide-file.ts';
import { notConfiguredCheck } from './clients/not-configured.ts';
import { clientCopyCheck } from './clients/package-copy.ts';
import { proxyCheck } from './clients/proxy.ts';
import { unreadableCheck } from './clients/unreadable.ts';
import { crashCheck } from './crash.ts';
import { bridgeTrialCheck } from './deep/bridge.ts';
import { relayProbeCheck } from './deep/relay.ts';
import { trialCheck } from './deep/trial.ts';
import { entryCheck } from './entry/entries.ts';
import { oldStudioCheck } from './entry/old-studio.ts';
import { otherAppCheck } from './other-apps/other-apps.ts';
import { pluginCheck } from './plugins/plugins.ts';
import { toolNameCheck } from './plugins/tool-name.ts';
import { portRiskCheck } from './port/at-risk.ts';
import { portMayMoveCheck } from './port/may-move.ts';
import { portTakenCheck } from './port/taken.ts';
import { projectCheck } from './projects/projects.ts';
import { refusalCheck } from './projects/refusals.ts';
import { localScopeCheck } from './scopes/local-scope.ts';
import { misplacedCheck } from './scopes/misplaced.ts';
import { shadowedCheck } from './scopes/shadowed.ts';
import { skillCheck } from './skills/skill.ts';
import { accessCheck } from './studio/access.ts';
import { answerCheck } from './studio/answer.ts';
import { ignoredSettingsCheck } from './studio/ignored-settings.ts';
import { studioCopyCheck } from './studio/package-copy.ts';
import { profileCheck } from './studio/profile.ts';
import { reachCheck } from './studio/reach.ts';
import { runningCheck } from './studio/running.ts';
import { writesCheck } from './studio/writes.ts';
import { toolAccessCheck } from './tools/access.ts';
import { callLimitCheck } from './tools/call-limit.ts';
import { toolCapCheck } from './tools/cap.ts';
import { resultLimitCheck } from './tools/result-limit.ts';
import { startWaitCheck } from './tools/start-wait.ts';

/** All checks. The order matters: the checks of a stage run in this order, and so do their fixes. */
export const CHECKS = [
  reachCheck,
  profileCheck,
  accessCheck,
  answerCheck,
  portTakenCheck,
  runningCheck,
  ignoredSettingsCheck,
  studioCopyCheck,
  portMayMoveCheck,
  portRiskCheck,
  writesCheck,
  projectCheck,
  pluginCheck,
  refusalCheck,
  unreadableCheck,
  localScopeCheck,
  entryCheck,
  shadowedCheck,
  misplacedCheck,
  clientCopyCheck,
  disabledCheck,
  proxyCheck,
  exposureCheck,
  connectedCheck,
  ideFileCheck,
  skillCheck,
  toolAccessCheck,
  callLimitCheck,
  toolCapCheck,
  resultLimitCheck,
  oldStudioCheck,
  startWaitCheck,
  appProgramCheck,
  appSettingsCheck,
  otherAppCheck,
  relayProbeCheck,
  notConfiguredCheck,
  ccSwitchCheck,
  toolNameCheck,
  trialCheck,
  bridgeTrialCheck,
  crashCheck,
] as const;
