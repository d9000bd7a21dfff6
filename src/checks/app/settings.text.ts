import * as v from 'valibot';
import { describeDamage } from '../../messages/changes/damage.ts';
import { DAMAGE_CAUSES } from '../../model/damage.ts';
import { text } from '../../model/text-kinds.ts';
import { en, ja, zh } from '../client-phrases.ts';
import { defineFinding } from '../define-finding.ts';

const clientSettingRefused = defineFinding('client.setting-refused', () => ({
  details: v.object({ key: text('key') }),
  en: {
    report: (f) => ({
      summary: `${en.who(f)} ${f.status === 'fail' ? 'does' : 'may'} not start, because of "${f.details.key}" in ${f.file}`,
      remedy: `Correct or remove that setting, then restart ${en.who(f)}`,
    }),
    explain: (cli) => ({
      title: 'Another setting stops the agent app',
      meaning:
        'The NarraLeaf entry is not the cause. The app refuses a different setting: it names something that is not there, or has a value that this version does not take.',
      action: `Run ${cli('doctor')} to see which setting it is, and correct or remove it in a text editor.`,
    }),
  },
  ja: {
    report: (f) => ({
      summary: `${f.file} の「${f.details.key}」が原因で、${ja.who(f)} が起動${f.status === 'fail' ? 'できません' : 'できない可能性があります'}`,
      remedy: `その設定を直すか削除して、${ja.who(f)} を再起動してください`,
    }),
    explain: (cli) => ({
      title: '別の設定が原因でエージェントアプリが起動できません',
      meaning:
        'NarraLeaf の接続設定が原因ではありません。別の設定が、存在しないものを指しているか、このバージョンでは使えない値になっています。',
      action: `${cli('doctor')} で原因の設定を確かめ、テキストエディターで直すか削除してください。`,
    }),
  },
  zh: {
    report: (f) => ({
      summary: `${f.file} 里的“${f.details.key}”${f.status === 'fail' ? '' : '可能'}导致 ${zh.who(f)} 无法启动`,
      remedy: `请修正或删除这项设置，然后重启 ${zh.who(f)}`,
    }),
    explain: (cli) => ({
      title: '另一项设置导致 Agent 应用无法启动',
      meaning: '问题不在 NarraLeaf 的连接配置。应用拒绝了另一项设置：它指向的内容不存在，或者当前版本不接受它的值。',
      action: `请运行 ${cli('doctor')} 查看是哪项设置，再用文本编辑器修正或删除。`,
    }),
  },
}));

const clientSettingsIgnored = defineFinding('client.settings-ignored', () => ({
  details: v.object({
    cause: v.optional(v.picklist(DAMAGE_CAUSES)),
    line: v.optional(v.number()),
    column: v.optional(v.number()),
    /** The setting whose value has the wrong type. Set only if the settings file has no syntax error. */
    key: v.optional(text('key')),
    /** Set if the damaged settings file defines the environment variable from which the client reads Studio's token. */
    variable: v.optional(text('variable')),
  }),
  en: {
    report: (f) => {
      const { cause, key, variable } = f.details;
      const lost = variable ? `the token in ${variable}` : 'what it says about NarraLeaf';
      const why = cause ? describeDamage('en', { ...f.details, cause }) : `"${key}" has the wrong kind of value`;
      return {
        summary: `${en.who(f)} ignores all of ${f.file}, and with it ${lost}: ${why}`,
        remedy: `Correct it in a text editor, then restart ${en.who(f)}. Its other settings will then take effect too`,
      };
    },
    explain: (cli) => ({
      title: 'The agent app ignores one of its settings files',
      meaning:
        'One mistake, even a comment, makes the app pass over the whole file without a word. It can hold permission rules, so it is never repaired for you.',
      action: `Run ${cli('doctor')} to see the line or the setting, and correct it in a text editor.`,
    }),
  },
  ja: {
    report: (f) => {
      const { cause, key, variable } = f.details;
      const lost = variable ? `${variable} のトークン` : 'NarraLeaf についての設定';
      const why = cause ? describeDamage('ja', { ...f.details, cause }) : `「${key}」の値の種類が違います`;
      return {
        summary: `${ja.who(f)} が ${f.file} 全体を無視するため、${lost}も使われません：${why}`,
        remedy: `テキストエディターで直してから、${ja.who(f)} を再起動してください。そのファイルのほかの設定も有効になります`,
      };
    },
    explain: (cli) => ({
      title: 'エージェントアプリが設定ファイルの一つを無視しています',
      meaning:
        'コメントなど間違いが一つあるだけで、アプリは何も言わずにファイル全体を読み飛ばします。権限の設定が入っていることがあるため、自動では直しません。',
      action: `${cli('doctor')} で原因の行や設定を確かめ、テキストエディターで直してください。`,
    }),
  },
  zh: {
    report: (f) => {
      const { cause, key, variable } = f.details;
      const lost = variable ? `其中 ${variable} 的令牌` : '其中有关 NarraLeaf 的设置';
      const why = cause ? describeDamage('zh', { ...f.details, cause }) : `“${key}”的值类型不对`;
      return {
        summary: `${zh.who(f)} 忽略了整个 ${f.file}，${lost}也不会生效：${why}`,
        remedy: `请用文本编辑器修正，然后重启 ${zh.who(f)}。该文件中的其他设置也会随之生效`,
      };
    },
    explain: (cli) => ({
      title: 'Agent 应用忽略了自己的一个设置文件',
      meaning: '只要有一处错误，哪怕是一条注释，应用就会悄悄跳过整个文件。文件里可能有权限规则，所以不会自动修复。',
      action: `请运行 ${cli('doctor')} 查看是哪一行或哪项设置，再用文本编辑器修正。`,
    }),
  },
}));

export const settingsFindings = [clientSettingRefused, clientSettingsIgnored] as const;
