import * as v from 'valibot';
import { labels } from '../../messages/studio/labels.ts';
import { text } from '../../model/text-kinds.ts';
import { defineFinding } from '../define-finding.ts';

const studioSettingsIgnored = defineFinding('studio.settings-ignored', () => ({
  details: v.object({ keys: v.array(text('key')) }),
  en: {
    report: ({ file, details: { keys } }) => ({
      summary: `Studio ignores the value of ${keys.join(', ')} in ${file}, because it is not written the way Studio expects`,
      remedy: `Set it in Studio instead: ${labels.en.settings} → ${labels.en.agentAccess}`,
    }),
    explain: () => ({
      title: 'Studio ignores a hand-typed setting',
      meaning:
        'A value in agent-mcp.json is not written the way Studio expects, such as a port in quotes, so Studio uses its default.',
      action: "Set it in Studio's own settings instead.",
    }),
  },
  ja: {
    report: ({ file, details: { keys } }) => ({
      summary: `${file} の ${keys.join('、')} は書き方が正しくないため、Studio に無視されます`,
      remedy: `Studio の「${labels.ja.settings} → ${labels.ja.agentAccess}」で設定し直してください`,
    }),
    explain: () => ({
      title: '手で書いた設定が無視されています',
      meaning:
        'agent-mcp.json の値の書き方が正しくないため（ポート番号を引用符で囲むなど）、Studio は既定値を使います。',
      action: 'Studio の設定画面で設定し直してください。',
    }),
  },
  zh: {
    report: ({ file, details: { keys } }) => ({
      summary: `${file} 里 ${keys.join('、')} 的写法不对，Studio 会忽略它的值`,
      remedy: `请改在 Studio 的“${labels.zh.settings} → ${labels.zh.agentAccess}”中设置`,
    }),
    explain: () => ({
      title: '手动填写的设置被忽略了',
      meaning: 'agent-mcp.json 里有值的写法不对（例如端口号带了引号），Studio 会改用默认值。',
      action: '请在 Studio 的设置界面中重新设置。',
    }),
  },
}));

export const ignoredSettingsFindings = [studioSettingsIgnored] as const;
