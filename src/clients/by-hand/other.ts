import { OTHER_APP } from '../../model/client-id.ts';
import type { AppWithoutFile } from './app.ts';

export const other: AppWithoutFile = {
  id: OTHER_APP,
  name: OTHER_APP,
  http: (url) => ({ type: 'http', url }),
  steps: {
    en: `Add this entry to your app's MCP settings.
Restart the app while Studio is open.`,
    ja: `お使いのアプリの MCP 設定に、この接続設定を追加してください。
Studio を開いたまま、アプリを再起動してください。`,
    zh: `在应用的 MCP 设置中添加这条连接配置。
在 Studio 开着时重启该应用。`,
  },
  extraStep: {
    over: ['http'],
    text: {
      en: 'For HTTP, choose Streamable HTTP and not SSE. Some apps spell "type" or "url" in their own way: see the app\'s manual.',
      ja: 'HTTP の場合は、SSE ではなく Streamable HTTP を選んでください。「type」や「url」の書き方はアプリによって違うことがあるので、その説明書をご覧ください。',
      zh: '使用 HTTP 时请选择 Streamable HTTP，不要选 SSE。有些应用对“type”或“url”有自己的写法，请查看它的说明。',
    },
  },
};
