// Generates the one-page user guide for the release zips. Labels are imported from the CLI, so they match its screens.
import { guidedMessages } from '../../src/messages/commands/guided.ts';
import { settingsPath } from '../../src/messages/studio/labels.ts';

const { en, ja, zh } = guidedMessages;

const ENGLISH = `[English] Connect your AI agent to NarraLeaf Studio

1. Extract the zip file, and open your project in Studio.
2. Double-click narraleaf-win-x64.exe (Windows) or narraleaf.command (Mac). On Linux, run ./narraleaf-linux-x64.
   The program is unsigned, so your computer may warn you. Go on only if you trust whoever gave it to you.
   Windows: More info → Run anyway. Mac: System Settings → Privacy & Security → Open Anyway.
3. Answer with the arrow keys and Enter. When the program asks, switch these on in Studio:
     ${settingsPath('en', 'allowConnect')}
     ${settingsPath('en', 'allowWrites')}
4. Restart your agent app, and say the sentence that the program shows.
   You are done when you see "${en.ready}"

If the connection stops working, start the program again. Its menu has:
  To ask for help:       ${en.menu.copy}
  To take a change back: ${en.menu.undo}
  Before you delete it:  ${en.menu.remove}`;

const JAPANESE = `[日本語] AI エージェントを NarraLeaf Studio につなぐ

1. zip ファイルを展開し、Studio でプロジェクトを開いておきます。
2. narraleaf-win-x64.exe（Windows）か narraleaf.command（Mac）をダブルクリックします。Linux では ./narraleaf-linux-x64 を実行します。
   署名のないプログラムなので、警告が出ることがあります。入手先を信頼できる場合にだけ進んでください。
   Windows：詳細情報 → 実行。Mac：システム設定 → プライバシーとセキュリティ → このまま開く。
3. 矢印キーと Enter キーで質問に答えます。案内が出たら、Studio で次の 2 つをオンにします。
     ${settingsPath('ja', 'allowConnect')}
     ${settingsPath('ja', 'allowWrites')}
4. エージェントアプリを起動し直し、画面に出たひと言を話しかけます。
   「${ja.ready}」と出れば完了です。

つながらなくなったら、もう一度このプログラムを起動してください。メニューでは次の項目を選べます。
  相談したいとき：${ja.menu.copy}
  取り消したいとき：${ja.menu.undo}
  使うのをやめるとき：${ja.menu.remove}
（この案内は AI モデルが書きました）`;

const CHINESE = `[简体中文] 把 AI Agent 连上 NarraLeaf Studio

1. 解压 zip 文件，并在 Studio 中打开你的项目。
2. 双击 narraleaf-win-x64.exe（Windows）或 narraleaf.command（Mac）。Linux 请运行 ./narraleaf-linux-x64。
   程序没有签名，系统可能会弹出警告。确定来源可靠再继续。
   Windows：更多信息 → 仍要运行。Mac：系统设置 → 隐私与安全性 → 仍要打开。
3. 用方向键和 Enter 键回答问题。看到提示后，在 Studio 中打开这两个开关：
     ${settingsPath('zh', 'allowConnect')}
     ${settingsPath('zh', 'allowWrites')}
4. 重启 Agent 应用，把屏幕上的那句话发给 Agent。
   看到“${zh.ready}”就完成了。

以后连不上了，再打开本程序就行。菜单里还有：
  想找人帮忙：${zh.menu.copy}
  想取消修改：${zh.menu.undo}
  不打算再用：${zh.menu.remove}
（本说明由 AI 模型撰写）`;

export function guidePage() {
  return `${[ENGLISH, JAPANESE, CHINESE].join('\n\n\n')}\n`;
}
