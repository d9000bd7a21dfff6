import * as v from 'valibot';
import { text } from '../../model/text-kinds.ts';
import { en, ja, zh } from '../client-phrases.ts';
import { defineFinding } from '../define-finding.ts';

const clientPackageCopy = defineFinding('client.package-copy', () => ({
  details: v.object({ copy: text('file') }),
  en: {
    report: (f, w) => ({
      summary: `The entry was saved in Claude Desktop's private folder, which ${en.who(f)} does not read: ${f.details.copy}`,
      remedy: `Open a terminal from the Start menu, not inside Claude Desktop, and run ${w.cli(`setup ${f.clients?.join(' ')}`)}`,
    }),
    explain: (cli) => ({
      title: "Another app's entry was saved where only Claude Desktop sees it",
      meaning:
        'When an agent in Claude Desktop sets up another app, Windows may save the change in a private copy of the file, which that app never reads.',
      action: `Open a terminal from the Start menu, and run ${cli('setup')} there.`,
    }),
  },
  ja: {
    report: (f, w) => ({
      summary: `接続設定が Claude Desktop 専用のフォルダーに保存されていて、${ja.who(f)} からは読めません：${f.details.copy}`,
      remedy: `Claude Desktop の中ではなく、スタートメニューからターミナルを開いて ${w.cli(`setup ${f.clients?.join(' ')}`)} を実行してください`,
    }),
    explain: (cli) => ({
      title: 'ほかのアプリの接続設定が、Claude Desktop からしか見えない場所に保存されています',
      meaning:
        'Claude Desktop のエージェントがほかのアプリを設定すると、Windows が変更を専用のコピーに保存することがあります。設定したアプリは、そのコピーを読みません。',
      action: `スタートメニューからターミナルを開き、そこで ${cli('setup')} を実行してください。`,
    }),
  },
  zh: {
    report: (f, w) => ({
      summary: `连接配置被存进了 Claude Desktop 的专用文件夹，${zh.who(f)} 读不到：${f.details.copy}`,
      remedy: `请从“开始”菜单打开终端（不要在 Claude Desktop 里），运行 ${w.cli(`setup ${f.clients?.join(' ')}`)}`,
    }),
    explain: (cli) => ({
      title: '其他应用的连接配置被存到了只有 Claude Desktop 能看到的地方',
      meaning:
        'Claude Desktop 里的 Agent 为其他应用做配置时，Windows 可能把修改存进一份专用副本，而那个应用不会读取它。',
      action: `请从“开始”菜单打开终端，在那里运行 ${cli('setup')}。`,
    }),
  },
}));

export const clientCopyFindings = [clientPackageCopy] as const;
