import type { Catalog } from '../../model/language.ts';
import { plural } from '../plural.ts';

const MAX_APPS_NAMED = 2;

const en = {
  justNow: 'just now',
  minutesAgo: (count: number) => `${plural(count, 'minute')} ago`,
  hoursAgo: (count: number) => `${plural(count, 'hour')} ago`,
  daysAgo: (count: number) => `${plural(count, 'day')} ago`,

  anyClient: 'Agent apps',
  otherClients: 'Other agent apps',
  notConnected: (names: readonly string[]) => `Installed, but not set up for NarraLeaf: ${names.join(', ')}`,
  connectOne: (command: string) => `If you want to use one of them: ${command}`,

  problems: (count: number) => plural(count, 'problem'),
  noProblems: 'No problems found',
  notYetConnected: (apps: readonly string[], looksRight: boolean) =>
    `${looksRight ? 'The settings look right, but ' : ''}${apps.length > MAX_APPS_NAMED ? `${apps.length} agent apps` : apps.join(' and ')} ${apps.length === 1 ? 'has' : 'have'} yet to reach Studio.`,
  recentRefusals: 'The connection is fine, but Studio recently refused calls (see above).',
  warnings: (count: number) => plural(count, 'warning'),
  skipped: (count: number) => `${plural(count, 'check')} skipped`,
  tally: (parts: readonly string[]) => `${parts.join(', ')}.`,
  inconclusive: 'Studio could not be checked from here.',
  fixesAll: (command: string, count: number) =>
    `\`${command}\` repairs ${count === 1 ? 'the problem' : count === 2 ? 'both problems' : `all ${count} problems`}.`,
  fixesSome: (command: string, count: number, total: number) =>
    `\`${command}\` repairs ${count} of the ${total} problems; for the rest, follow the steps above.`,
  fixesWarnings: (command: string, count: number) => `\`${command}\` clears ${plural(count, 'warning')}.`,
  needsAnswer: 'Run it in a terminal, since it needs your answer.',
  followSteps: 'Follow the steps above.',
  editByHand: (command: string) =>
    `Correct this by hand: it cannot be changed without touching the rest of the file, as when a YAML anchor shares it\nFor a right entry to compare with: ${command}`,
  forSupport: (command: string) => `For support: ${command}`,

  moreChanges: (count: number) => `and ${plural(count, 'more change')} to this file. Add --json to list them all.`,

  askingSystem: 'Asking the system for its edition...',
  copying: 'Copying the report...',
  copied: 'The report is on your clipboard, ready to paste. It holds no token, account name or project name.',
  noClipboard: 'There is no clipboard to copy to here. Select the report and copy it by hand, or save it to a file:',

  unknownFinding: (saved: string) => `This version of the tool cannot explain this finding. The report says: ${saved}`,
  pasteHere: (keys: string) => `Paste the report, press Enter, then ${keys}.`,
  nothingPasted: (command: string) => `No report came in. Save it to a file and give its name: ${command}`,
  savedMissing: (file: string) => `There is no file ${file}. Check the name, or pipe the report to --from -`,
  savedUnreadable: (file: string) => `${file} could not be read. Check that it is a file that you may open.`,
  savedTooLarge: (mebibytes: number) => `That is larger than any report: the limit is ${mebibytes} MiB.`,
  notAReport:
    'There is no report in that. Ask for the output of "doctor --copy" or "doctor --json", and give all of it.',
  savedDamaged: 'The report is cut off or was altered. Ask for it again, and give all of it, down to its last line.',
  savedNewer: 'The report is in the format of a newer version of this tool. Update the tool to read it.',
};

const ja: typeof en = {
  justNow: 'たった今',
  minutesAgo: (count) => `${count} 分前`,
  hoursAgo: (count) => `${count} 時間前`,
  daysAgo: (count) => `${count} 日前`,

  anyClient: 'エージェントアプリ',
  otherClients: 'その他のエージェントアプリ',
  notConnected: (names) => `インストール済みですが、NarraLeaf の接続設定はありません：${names.join('、')}`,
  connectOne: (command) => `使いたいものがある場合：${command}`,

  problems: (count) => `問題 ${count} 件`,
  noProblems: '問題は見つかりませんでした',
  notYetConnected: (apps, looksRight) =>
    `${looksRight ? '設定は正しいようですが、' : ''}${apps.length > MAX_APPS_NAMED ? `${apps.length} 個のエージェントアプリ` : `${apps.join('、')} `}はまだ Studio に接続できていません。`,
  recentRefusals: '接続はできていますが、Studio が最近断った操作があります（上記）。',
  warnings: (count) => `警告 ${count} 件`,
  skipped: (count) => `未確認 ${count} 件`,
  tally: (parts) => `${parts.join('。')}。`,
  inconclusive: 'この環境からは Studio を確認できませんでした。',
  fixesAll: (command, count) => `${count === 1 ? 'この問題は' : '問題はすべて'} \`${command}\` で修復できます。`,
  fixesSome: (command, count, total) =>
    `${total} 件中 ${count} 件の問題は \`${command}\` で修復できます。残りは上の手順に従ってください。`,
  fixesWarnings: (command, count) => `警告のうち ${count} 件は \`${command}\` で解消できます。`,
  needsAnswer: '確認への回答が必要なため、ターミナルで実行してください。',
  followSteps: '上の手順に従ってください。',
  editByHand: (command) =>
    `手作業で修正してください。YAML のアンカーで値を共有しているなどの理由で、ほかの部分に触れずには変更できません\n正しい接続設定の確認：${command}`,
  forSupport: (command) => `サポートに相談するには：${command}`,

  moreChanges: (count) =>
    `このファイルには、ほかに ${count} 件の変更があります。すべて表示するには --json を付けてください。`,

  askingSystem: 'システムのエディションを確認しています…',
  copying: 'レポートをコピーしています...',
  copied:
    'レポートをクリップボードにコピーしました。そのまま貼り付けられます。トークン、アカウント名、プロジェクト名は含まれていません。',
  noClipboard:
    'この環境ではクリップボードを使えません。レポートを選択してコピーするか、次のコマンドでファイルに保存してください：',

  unknownFinding: (saved) => `このバージョンのツールでは説明できない項目です。レポートの記載：${saved}`,
  pasteHere: (keys) => `レポートを貼り付けて Enter を押し、続けて ${keys} を押してください。`,
  nothingPasted: (command) =>
    `レポートを受け取れませんでした。ファイルに保存して、その名前を指定してください：${command}`,
  savedMissing: (file) =>
    `${file} というファイルはありません。名前を確かめるか、レポートを --from - にパイプで渡してください。`,
  savedUnreadable: (file) => `${file} を読み取れませんでした。開く権限のあるファイルかどうか確かめてください。`,
  savedTooLarge: (mebibytes) => `レポートとしては大きすぎます。上限は ${mebibytes} MiB です。`,
  notAReport: 'レポートが見つかりません。「doctor --copy」か「doctor --json」の出力を、省略せずに渡してください。',
  savedDamaged:
    'レポートが途中で切れているか、書き換えられています。もう一度送ってもらい、最後の行まで渡してください。',
  savedNewer: 'このレポートは、新しいバージョンのツールの形式です。ツールを更新してから開いてください。',
};

const zh: typeof en = {
  justNow: '刚刚',
  minutesAgo: (count) => `${count} 分钟前`,
  hoursAgo: (count) => `${count} 小时前`,
  daysAgo: (count) => `${count} 天前`,

  anyClient: 'Agent 应用',
  otherClients: '其他 Agent 应用',
  notConnected: (names) => `已安装，但尚未配置 NarraLeaf：${names.join('、')}`,
  connectOne: (command) => `如果想使用其中之一：${command}`,

  problems: (count) => `${count} 个问题`,
  noProblems: '未发现问题',
  notYetConnected: (apps, looksRight) =>
    `${looksRight ? '配置看起来没问题，但 ' : ''}${apps.length > MAX_APPS_NAMED ? `${apps.length} 个 Agent 应用` : `${apps.join('、')} `}还没有连上 Studio。`,
  recentRefusals: '连接正常，但 Studio 最近拒绝过一些操作（见上文）。',
  warnings: (count) => `${count} 个警告`,
  skipped: (count) => `${count} 项未能检查`,
  tally: (parts) => `${parts.join('，')}。`,
  inconclusive: '在当前环境中无法检查 Studio。',
  fixesAll: (command, count) => `\`${command}\` 可以修复${count === 1 ? '这个问题' : '全部问题'}。`,
  fixesSome: (command, count, total) =>
    `\`${command}\` 可以修复 ${total} 个问题中的 ${count} 个，其余请按上面的步骤处理。`,
  fixesWarnings: (command, count) => `\`${command}\` 可以消除 ${count} 个警告。`,
  needsAnswer: '它需要你回答确认问题，请在终端中运行。',
  followSteps: '请按上面的步骤处理。',
  editByHand: (command) =>
    `请手动修改：这里无法在不改动文件其他内容的情况下更改，例如该值通过 YAML 锚点与别处共用\n查看正确的连接配置：${command}`,
  forSupport: (command) => `寻求支持：${command}`,

  moreChanges: (count) => `此文件还有 ${count} 处更改。加上 --json 可列出全部。`,

  askingSystem: '正在查询系统版本…',
  copying: '正在复制报告...',
  copied: '报告已复制到剪贴板，可以直接粘贴。其中不含令牌、账户名和项目名。',
  noClipboard: '当前环境无法使用剪贴板。请选中报告手动复制，或用以下命令保存到文件：',

  unknownFinding: (saved) => `当前版本的工具无法解释这一项。报告中写的是：${saved}`,
  pasteHere: (keys) => `请粘贴报告并按 Enter，然后按 ${keys}。`,
  nothingPasted: (command) => `没有收到报告。请把它保存为文件，再指定文件名：${command}`,
  savedMissing: (file) => `找不到文件 ${file}。请检查文件名，或通过管道把报告传给 --from -`,
  savedUnreadable: (file) => `无法读取 ${file}。请确认它是你有权打开的文件。`,
  savedTooLarge: (mebibytes) => `内容太大，不像是报告：上限为 ${mebibytes} MiB。`,
  notAReport: '其中没有报告。请提供“doctor --copy”或“doctor --json”的完整输出。',
  savedDamaged: '报告不完整或已被改动。请重新获取，并提供到最后一行为止的全部内容。',
  savedNewer: '这份报告使用了新版工具的格式。请更新工具后再打开。',
};

export const reportMessages: Catalog<typeof en> = { en, ja, zh };
