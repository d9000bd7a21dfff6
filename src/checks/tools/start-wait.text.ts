import * as v from 'valibot';
import { en, ja, zh } from '../client-phrases.ts';
import { defineFinding } from '../define-finding.ts';

const clientStartWait = defineFinding('client.start-wait', () => ({
  details: v.object({}),
  en: {
    report: (f, w) => ({
      summary: `When the computer is busy, ${en.who(f)} can give its first answer before Studio's tools are ready`,
      remedy: en.fixAdvice(f, w),
    }),
    explain: (cli) => ({
      title: 'The agent app does not wait for the relay to start',
      meaning:
        "Codex waits one second for its servers. If the relay takes longer to start, the agent gives its first answer without Studio's tools.",
      action: `Run ${cli('doctor --fix')}, then restart the agent app. Until then, send your message again.`,
    }),
  },
  ja: {
    report: (f, w) => ({
      summary: `パソコンの動作が重いとき、${ja.who(f)} は Studio のツールの準備を待たずに最初の返答をすることがあります`,
      remedy: ja.fixAdvice(f, w),
    }),
    explain: (cli) => ({
      title: 'エージェントアプリがリレーの起動を待ちません',
      meaning:
        'Codex がサーバーの起動を待つのは 1 秒だけです。リレーの起動がそれより遅いと、エージェントは Studio のツールなしで最初の返答をします。',
      action: `${cli('doctor --fix')} を実行し、エージェントアプリを再起動してください。それまでは、同じメッセージをもう一度送ってください。`,
    }),
  },
  zh: {
    report: (f, w) => ({
      summary: `电脑繁忙时，${zh.who(f)} 可能不等 Studio 的工具就绪就给出第一次回答`,
      remedy: zh.fixAdvice(f, w),
    }),
    explain: (cli) => ({
      title: 'Agent 应用不会等待中继启动',
      meaning: 'Codex 只等待服务器 1 秒。如果中继启动得更慢，Agent 第一次回答时就用不了 Studio 的工具。',
      action: `请运行 ${cli('doctor --fix')}，然后重启 Agent 应用。在此之前，可以把消息再发送一次。`,
    }),
  },
}));

export const startWaitFindings = [clientStartWait] as const;
