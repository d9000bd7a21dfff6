import type { Check, Found } from '../check.ts';
import { showableName } from '../entry/fault.ts';
import { locationOf, type JudgedClient } from '../judged-client.ts';
import { settingsFindings } from './settings.text.ts';

type OwnFinding = Found<typeof settingsFindings>;

export const appSettingsCheck = { findings: settingsFindings, client: checkSettings } satisfies Check;

function checkSettings({ state, here }: JudgedClient): OwnFinding[] {
  if (!here.best) return [];
  const { refusedSetting, ignoredFiles } = here.folderView;
  const ignored = ignoredFiles.map(({ target, damage, key, variable }): OwnFinding => ({
    id: 'client.settings-ignored',
    status: variable === undefined || here.works ? 'warn' : 'fail',
    ...locationOf(state, { target }),
    details: { ...damage, key, variable: showableName(variable) },
  }));
  if (!refusedSetting) return ignored;
  const status = refusedSetting.unconfirmed ? 'warn' : 'fail';
  // Hide the server name in a key such as `mcp_servers.NAME.required` if it looks like a token pasted by mistake.
  const details = { key: refusedSetting.key.replace(/(?<=\.).+(?=\.)/, (name) => showableName(name)) };
  return [{ id: 'client.setting-refused', status, ...locationOf(state, refusedSetting), details }, ...ignored];
}
