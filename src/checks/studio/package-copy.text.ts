import * as v from 'valibot';
import { text } from '../../model/text-kinds.ts';
import { defineFinding } from '../define-finding.ts';

const studioPackageCopy = defineFinding('studio.package-copy', () => ({
  details: v.object({ keys: v.array(text('key')) }),
  en: {
    report: ({ file, details: { keys } }) => ({
      summary: `Claude Desktop has its own copy of Studio's agent settings, ${keys.length > 0 ? `which differs in ${keys.join(', ')}` : 'and other apps have none'}: ${file}`,
      remedy:
        'Quit Studio and Claude Desktop, and add ".old" to the name of that copy\nThen open Studio from the Start menu, before Claude Desktop',
    }),
    explain: (cli) => ({
      title: "Claude Desktop has its own copy of Studio's settings",
      meaning:
        "When Claude Desktop opens Studio, Windows may save Studio's settings in Claude Desktop's private folder. Apps then disagree about the port, the token or what is switched on.",
      action: `Run ${cli('doctor')} to see where the copy is, and rename it. Always open Studio from the Start menu.`,
    }),
  },
  ja: {
    report: ({ file, details: { keys } }) => ({
      summary: `Studio のエージェント連携の設定に Claude Desktop 専用のコピーがあり、${keys.length > 0 ? `${keys.join('、')} が本来の設定と違います` : 'ほかのアプリからは見えません'}：${file}`,
      remedy:
        'Studio と Claude Desktop を終了し、そのコピーの名前の末尾に「.old」を付けてください\nその後、Claude Desktop より先に、スタートメニューから Studio を起動してください',
    }),
    explain: (cli) => ({
      title: 'Studio の設定に Claude Desktop 専用のコピーがあります',
      meaning:
        'Claude Desktop から Studio を起動すると、Windows が Studio の設定を Claude Desktop 専用のフォルダーに保存することがあります。すると、ポートやトークン、オン・オフの状態がアプリごとに食い違います。',
      action: `${cli('doctor')} でコピーの場所を確認し、名前を変えてください。Studio はいつもスタートメニューから起動してください。`,
    }),
  },
  zh: {
    report: ({ file, details: { keys } }) => ({
      summary: `Claude Desktop 单独存有一份 Studio 的 Agent 接入设置，${keys.length > 0 ? `其中 ${keys.join('、')} 与原本的设置不同` : '其他应用看不到它'}：${file}`,
      remedy:
        '请退出 Studio 和 Claude Desktop，在该副本的文件名末尾加上“.old”\n然后先从“开始”菜单打开 Studio，再打开 Claude Desktop',
    }),
    explain: (cli) => ({
      title: 'Claude Desktop 单独存有一份 Studio 的设置',
      meaning:
        '由 Claude Desktop 打开 Studio 时，Windows 可能把 Studio 的设置存进 Claude Desktop 的专用文件夹。这样各个应用看到的端口、令牌和开关状态就会不一致。',
      action: `请运行 ${cli('doctor')} 查看副本的位置，并给它改名。以后请从“开始”菜单打开 Studio。`,
    }),
  },
}));

export const studioCopyFindings = [studioPackageCopy] as const;
