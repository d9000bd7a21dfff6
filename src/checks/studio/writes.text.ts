import * as v from 'valibot';
import { settingsPath } from '../../messages/studio/labels.ts';
import { codeExplanations } from '../../messages/studio/refusal-codes.ts';
import { defineFinding } from '../define-finding.ts';

const studioWritesOff = defineFinding('studio.writes-off', () => ({
  details: v.object({}),
  en: {
    report: () => ({
      summary: 'Agents can read your projects but not change them',
      remedy: `If the agent should edit: ${settingsPath('en', 'allowWrites')}`,
    }),
    explain: (cli) => ({
      title: 'Agents can read, but not change, your projects',
      meaning: 'Neither changes nor full access is allowed. That is how Studio starts out.',
      action: codeExplanations.en(cli).writes_disabled.action,
    }),
  },
  ja: {
    report: () => ({
      summary: 'エージェントはプロジェクトを読めますが、変更はできません',
      remedy: `編集も任せる場合は、「${settingsPath('ja', 'allowWrites')}」をオンにしてください`,
    }),
    explain: (cli) => ({
      title: 'エージェントはプロジェクトを読めますが、変更はできません',
      meaning: '変更もフルアクセスも許可されていません。Studio の初期設定はこの状態です。',
      action: codeExplanations.ja(cli).writes_disabled.action,
    }),
  },
  zh: {
    report: () => ({
      summary: 'Agent 可以读取项目，但不能修改',
      remedy: `如果要让 Agent 编辑，请开启“${settingsPath('zh', 'allowWrites')}”`,
    }),
    explain: (cli) => ({
      title: 'Agent 能读取项目，但不能修改',
      meaning: '修改和完全访问都没有允许，这是 Studio 的初始状态。',
      action: codeExplanations.zh(cli).writes_disabled.action,
    }),
  },
}));

export const writesFindings = [studioWritesOff] as const;
