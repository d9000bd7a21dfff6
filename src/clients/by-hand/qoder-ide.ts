import { SERVER_NAME } from '../../model/of-studio/link.ts';
import { base64InQuery, type AppWithoutFile } from './app.ts';

/** The Qoder editor, not Qoder CLI. The editor detects a URL's transport, so the entry has no `type`. */
export const qoderIde: AppWithoutFile = {
  id: 'qoder-ide',
  name: 'Qoder IDE',
  detection: {
    dataFolder: 'Qoder',
    // The pattern excludes two other apps with similar names: Qoder CLI (`qodercli`) and QoderWork.
    logName: /^qoder(?![- ]?(?:cli|work))/i,
    isLogNameUnconfirmed: true,
    reconnect: {
      en: 'Restart Qoder, and look at "narraleaf" under Settings > MCP',
      ja: 'Qoder を再起動し、Settings > MCP で「narraleaf」の状態を確認してください',
      zh: '请重启 Qoder，并在“设置 > MCP”中查看“narraleaf”的状态',
    },
  },
  http: (url) => ({ url }),
  link: (entry) =>
    `qoder://aicoding.aicoding-deeplink/mcp/add?name=${SERVER_NAME}&config=${base64InQuery(encodeURIComponent(JSON.stringify(entry)))}`,
  steps: {
    en: `Paste the link into your browser's address bar, let it open Qoder, and confirm. Or merge the JSON into the file that Settings > MCP > Add opens.
Chat in Agent mode. The other modes have no tools.`,
    ja: `リンクをブラウザーのアドレス欄に貼り付けて Qoder を開き、追加を承認してください。または、Settings > MCP > Add で開くファイルに JSON を書き足します。
チャットは Agent モードで行ってください。ほかのモードではツールを使えません。`,
    zh: `把链接粘贴到浏览器的地址栏，允许它打开 Qoder，然后确认添加。也可以把 JSON 合并到“设置 > MCP > 添加”打开的文件中。
请使用智能体（Agent）模式对话，其他模式无法使用工具。`,
  },
  extraStep: {
    over: ['http', 'stdio'],
    text: {
      en: "In the server's details, choose the longest timeout, so that a build is not cut off.",
      ja: 'ビルドが打ち切られないよう、サーバーの詳細でタイムアウトを最も長くしてください。',
      zh: '在服务器详情中把超时调到最长，以免构建被中断。',
    },
  },
};
