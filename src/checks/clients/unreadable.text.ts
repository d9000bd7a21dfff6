import * as v from 'valibot';
import { describeDamage } from '../../messages/changes/damage.ts';
import { heldFileMessages } from '../../messages/changes/held-file.ts';
import { DAMAGE_CAUSES, type Damage } from '../../model/damage.ts';
import { text } from '../../model/text-kinds.ts';
import { en, ja, zh } from '../client-phrases.ts';
import { defineFinding, type MaskedFinding } from '../define-finding.ts';

const clientConfigUnreadable = defineFinding('client.config-unreadable', () => ({
  details: v.object({
    cause: v.picklist(DAMAGE_CAUSES),
    line: v.optional(v.number()),
    column: v.optional(v.number()),
    encoding: v.optional(text('term')),
    backup: v.optional(text('file')),
  }),
  en: {
    report: (f, w) => ({
      summary: `${f.status === 'skipped' ? `${f.file} was not checked` : `${en.who(f)} cannot read ${f.file}`}: ${describeDamage('en', f.details)}`,
      remedy: {
        mend: en.fixAdvice(f, w),
        backup: `Quit ${en.who(f)}, keep a copy of the file, and put this backup in its place: ${f.details.backup}`,
        access: 'Make sure that it is an ordinary file which your account may read',
        held: heldFileMessages.en.step,
        limit: 'See whether the file has grown by mistake',
        edit: 'Correct it in a text editor and save it as UTF-8. What was meant cannot be told, so it is left alone',
      }[remedyKind(f)],
    }),
    explain: (cli) => ({
      title: 'The agent app cannot read its settings file',
      meaning:
        'The file has a typing mistake, was cut short, was saved in an encoding that the app does not read, or cannot be opened. One that is past the size limit, or that another program keeps open, is only left unchecked.',
      action: `Run ${cli('doctor --fix')}. It repairs the file when the intent is clear, and otherwise names the line to correct.`,
    }),
  },
  ja: {
    report: (f, w) => ({
      summary: `${f.status === 'skipped' ? `${f.file} は確認できませんでした` : `${ja.who(f)} が ${f.file} を読み込めません`}：${describeDamage('ja', f.details)}`,
      remedy: {
        mend: ja.fixAdvice(f, w),
        backup: `${ja.who(f)} を終了し、今のファイルの控えを取ってから、このバックアップで置き換えてください：${f.details.backup}`,
        access: '通常のファイルで、お使いのアカウントに読み取り権限があることを確認してください',
        held: heldFileMessages.ja.step,
        limit: 'ファイルが意図せず大きくなっていないか確認してください',
        edit: 'テキストエディターで直し、UTF-8 で保存してください。元の内容を推測できないため、自動では変更しません',
      }[remedyKind(f)],
    }),
    explain: (cli) => ({
      title: 'エージェントアプリが設定ファイルを読めません',
      meaning:
        'ファイルに書き間違いがあるか、途中で切れているか、アプリの読めない文字コードで保存されているか、ファイルを開けません。上限より大きいファイルや、ほかのプログラムが使用中のファイルは、未確認になるだけです。',
      action: `${cli('doctor --fix')} を実行してください。直し方が明らかなら修復し、そうでなければ直す行をお知らせします。`,
    }),
  },
  zh: {
    report: (f, w) => ({
      summary: `${f.status === 'skipped' ? `未能检查 ${f.file}` : `${zh.who(f)} 无法读取 ${f.file}`}：${describeDamage('zh', f.details)}`,
      remedy: {
        mend: zh.fixAdvice(f, w),
        backup: `请退出 ${zh.who(f)}，先留一份现有文件的副本，再用这个备份替换它：${f.details.backup}`,
        access: '请确认它是普通文件，并且你的账户有读取权限',
        held: heldFileMessages.zh.step,
        limit: '请检查该文件是否意外变得过大',
        edit: '请用文本编辑器修正，并保存为 UTF-8。无法确定原本的内容，所以不会自动修改',
      }[remedyKind(f)],
    }),
    explain: (cli) => ({
      title: 'Agent 应用读不了自己的配置文件',
      meaning:
        '文件里有书写错误、内容不完整、保存成了应用不支持的编码，或者无法打开。超过大小上限或被其他程序占用的文件只是不做检查。',
      action: `请运行 ${cli('doctor --fix')}。改法明确时它会直接修复，否则会指出要改哪一行。`,
    }),
  },
}));

export const unreadableFindings = [clientConfigUnreadable] as const;

type RemedyKind = 'mend' | 'backup' | 'access' | 'held' | 'limit' | 'edit';

function remedyKind({
  fixable,
  status,
  details,
}: MaskedFinding<Pick<Damage, 'cause'> & { backup?: string }>): RemedyKind {
  if (fixable) return 'mend';
  if (details.cause === 'held') return 'held';
  if (status === 'skipped') return 'limit';
  if (['permission', 'not-a-file', 'io'].includes(details.cause)) return 'access';
  return details.backup === undefined ? 'edit' : 'backup';
}
