import * as v from 'valibot';
import { text } from '../../model/text-kinds.ts';
import { en, ja, setupArguments, zh } from '../client-phrases.ts';
import { defineFinding } from '../define-finding.ts';

const clientLocalScope = defineFinding('client.local-scope', () => ({
  details: v.object({
    folders: v.array(text('project-folder')),
    worksHere: v.boolean(),
    program: v.optional(v.picklist(['claude.cmd'])),
  }),
  en: {
    report: (f, w) => ({
      summary: `NarraLeaf is set up only for ${en.folders(f.details.folders)}, not for every folder`,
      remedy:
        f.scope === 'local'
          ? `Run ${w.cli('setup claude-code --scope user')}\nThen, in ${f.details.folders.length > 1 ? 'each of them' : 'that folder'}: ${removeLocal(f.details)}`
          : `To use it in every folder: ${w.cli(`${setupArguments(f)} --scope user`)}`,
    }),
    explain: (cli) => ({
      title: 'NarraLeaf is set up for some folders only',
      meaning:
        'There is an entry for single folders or projects, but none for all folders. Claude Code saves it that way unless it is added with --scope user.',
      action: `Run ${cli('doctor --fix')} to make it work everywhere.\nBy hand, for Claude Code: run ${cli('setup claude-code')}, then ${cli('setup claude-code --remove --scope local')} in that folder.`,
    }),
  },
  ja: {
    report: (f, w) => ({
      summary: `NarraLeaf が次のフォルダーにしか設定されていません：${ja.folders(f.details.folders)}`,
      remedy:
        f.scope === 'local'
          ? `${w.cli('setup claude-code --scope user')} を実行してください\n続いて、${f.details.folders.length > 1 ? 'それぞれの' : 'その'}フォルダーで：${removeLocal(f.details)}`
          : `どのフォルダーでも使うには：${w.cli(`${setupArguments(f)} --scope user`)}`,
    }),
    explain: (cli) => ({
      title: 'NarraLeaf が一部のフォルダーにしか設定されていません',
      meaning:
        'フォルダーやプロジェクト専用の接続設定だけがあり、全フォルダー共通のものがありません。Claude Code では、--scope user なしで追加するとこうなります。',
      action: `${cli('doctor --fix')} を実行すると、どのフォルダーでも使えるようになります。\nClaude Code で手作業で直す場合は、${cli('setup claude-code')} を実行し、続けてそのフォルダーで ${cli('setup claude-code --remove --scope local')} を実行してください。`,
    }),
  },
  zh: {
    report: (f, w) => ({
      summary: `NarraLeaf 只为以下文件夹做了配置：${zh.folders(f.details.folders)}`,
      remedy:
        f.scope === 'local'
          ? `请运行 ${w.cli('setup claude-code --scope user')}\n然后在${f.details.folders.length > 1 ? '每个' : '该'}文件夹中运行：${removeLocal(f.details)}`
          : `如需在所有文件夹中使用：${w.cli(`${setupArguments(f)} --scope user`)}`,
    }),
    explain: (cli) => ({
      title: 'NarraLeaf 只为部分文件夹做了配置',
      meaning:
        '只有个别文件夹或项目专用的连接配置，没有所有文件夹通用的。在 Claude Code 中添加时不带 --scope user 就会这样。',
      action: `运行 ${cli('doctor --fix')} 即可在所有文件夹中使用。\n手动处理（Claude Code）：先运行 ${cli('setup claude-code')}，再在该文件夹中运行 ${cli('setup claude-code --remove --scope local')}。`,
    }),
  },
}));

export const localScopeFindings = [clientLocalScope] as const;

function removeLocal({ program = 'claude' }: { readonly program?: string }): string {
  return `${program} mcp remove narraleaf -s local`;
}
