import { SERVER_NAME } from '../../model/of-studio/link.ts';
import { base64InQuery, type AppWithoutFile } from './app.ts';
import { cherryStudioLog } from './cherry-studio-log.ts';

/**
 * Cherry Studio adds an MCP server from a `cherrystudio://` link. It rejects a link that has `"type": "http"` or a
 * timeout. It treats a URL with no `type` as the old SSE transport.
 */
export const cherryStudio: AppWithoutFile = {
  id: 'cherry-studio',
  name: 'Cherry Studio',
  detection: {
    dataFolder: 'CherryStudio',
    logName: /^cherry[- ]?studio/i,
    log: cherryStudioLog,
    noCallCauses: ['tool-switches', 'model'],
    reconnect: {
      en: 'In Cherry Studio, open Settings > MCP, and switch "narraleaf" off and on',
      ja: 'Cherry Studio の設定の MCP 画面で、「narraleaf」を一度オフにしてからオンにしてください',
      zh: '在 Cherry Studio 设置的 MCP 页面中，把“narraleaf”关闭后再启用',
    },
  },
  http: (baseUrl) => ({ type: 'streamableHttp', baseUrl }),
  link: (entry) =>
    `cherrystudio://mcp/install?servers=${base64InQuery(JSON.stringify({ mcpServers: { [SERVER_NAME]: entry } }))}`,
  steps: {
    en: `Paste the link into your browser's address bar, and let it open Cherry Studio. Or import the JSON under Settings > MCP.
The server arrives switched off: switch "narraleaf" on, and trust it.
Choose "narraleaf" among your assistant's MCP servers.`,
    ja: `リンクをブラウザーのアドレス欄に貼り付けて、Cherry Studio を開いてください。または、設定の MCP 画面で JSON をインポートします。
追加された直後はオフです。「narraleaf」をオンにして、信頼してください。
アシスタントの MCP サーバーとして「narraleaf」を選んでください。`,
    zh: `把链接粘贴到浏览器的地址栏，允许它打开 Cherry Studio。也可以在设置的 MCP 页面中导入 JSON。
添加后默认是关闭的：请启用“narraleaf”并信任它。
在助手的 MCP 服务器中选中“narraleaf”。`,
  },
  extraStep: {
    over: ['http', 'stdio'],
    text: {
      en: 'Set its timeout to 1260 seconds, so that a build is not cut off after 60.',
      ja: 'ビルドが 60 秒で打ち切られないよう、タイムアウトを 1260 秒にしてください。',
      zh: '把它的超时设为 1260 秒，以免构建在 60 秒时被中断。',
    },
  },
};
