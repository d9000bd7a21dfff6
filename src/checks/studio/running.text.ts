import * as v from 'valibot';
import { labels, settingsPath } from '../../messages/studio/labels.ts';
import { defineFinding } from '../define-finding.ts';

const studioNotServing = defineFinding('studio.not-serving', () => ({
  details: v.object({ port: v.number(), starting: v.optional(v.boolean()) }),
  en: {
    report: ({ details: { port, starting } }) => {
      const toggle = `off and on again: ${settingsPath('en', 'allowConnect')}`;
      return starting
        ? {
            summary: `Studio was opened moments ago, and is not listening on port ${port} yet`,
            remedy: `Wait a moment and check again\nIf nothing changes, switch this ${toggle}`,
          }
        : {
            summary: `Studio is open but not listening on port ${port}. After a failed start it does not try again by itself`,
            remedy: `In Studio, switch ${toggle}`,
          };
    },
    explain: () => ({
      title: 'Studio is open, but not listening',
      meaning: 'Its endpoint failed to start earlier, and Studio does not try again by itself.',
      action: `Switch ${settingsPath('en', 'allowConnect')} off and on again.`,
    }),
  },
  ja: {
    report: ({ details: { port, starting } }) => {
      const toggle = `Studio の「${settingsPath('ja', 'allowConnect')}」をオフにしてからオンに戻してください`;
      return starting
        ? {
            summary: `Studio は起動したばかりで、まだポート ${port} で待ち受けていません`,
            remedy: `少し待ってから、もう一度診断してください\n変わらないときは、${toggle}`,
          }
        : {
            summary: `Studio は起動していますが、ポート ${port} で待ち受けていません。一度開始に失敗すると、自動ではやり直しません`,
            remedy: toggle,
          };
    },
    explain: () => ({
      title: 'Studio は開いていますが、待ち受けていません',
      meaning: '以前に待ち受けの開始に失敗しました。Studio は自動ではやり直しません。',
      action: `「${settingsPath('ja', 'allowConnect')}」をいったんオフにして、オンに戻してください。`,
    }),
  },
  zh: {
    report: ({ details: { port, starting } }) => {
      const toggle = `请在 Studio 中把“${settingsPath('zh', 'allowConnect')}”关闭再开启`;
      return starting
        ? {
            summary: `Studio 刚刚打开，还没有开始监听端口 ${port}`,
            remedy: `请稍等片刻再检查\n如果没有变化，${toggle}`,
          }
        : { summary: `Studio 已打开，但没有监听端口 ${port}。启动失败后它不会自动重试`, remedy: toggle };
    },
    explain: () => ({
      title: 'Studio 开着，但没有在监听',
      meaning: '端点之前启动失败了，而 Studio 不会自动重试。',
      action: `请把“${settingsPath('zh', 'allowConnect')}”关闭再开启。`,
    }),
  },
}));

const studioNotRunning = defineFinding('studio.not-running', () => ({
  /** `uncertain` is true when nothing listens on Studio's port, but we could not find out whether Studio is open. */
  details: v.object({ port: v.number(), uncertain: v.optional(v.boolean()) }),
  en: {
    report: ({ status, details: { port, uncertain } }) => ({
      summary: uncertain
        ? `Nothing is listening on port ${port}, so Studio is probably not open`
        : 'Studio is not open',
      remedy:
        (status === 'fail'
          ? 'Open NarraLeaf Studio, then restart your agent app'
          : 'The bridge opens it when your agent first needs it. To check the connection now, open it yourself') +
        (uncertain ? `\nIf it is open already, switch "${labels.en.allowConnect}" off and on in its settings` : ''),
    }),
    explain: () => ({
      title: 'Studio is not running',
      meaning:
        "The agent's NarraLeaf tools come from Studio, so they work only while it is open. The bridge waits a minute for it, then gives up.",
      action: `Open Studio, check that ${settingsPath('en', 'allowConnect')} is on, then restart the agent app.`,
    }),
  },
  ja: {
    report: ({ status, details: { port, uncertain } }) => ({
      summary: uncertain
        ? `ポート ${port} に応答がありません。Studio が起動していないようです`
        : 'Studio が起動していません',
      remedy:
        (status === 'fail'
          ? 'NarraLeaf Studio を起動してから、エージェントアプリを再起動してください'
          : 'エージェントが必要としたときに、ブリッジが自動で起動します。今すぐ接続を確かめるには、Studio を起動してください') +
        (uncertain
          ? `\nすでに起動している場合は、設定の「${labels.ja.allowConnect}」をオフにしてからオンに戻してください`
          : ''),
    }),
    explain: () => ({
      title: 'Studio が起動していません',
      meaning:
        'NarraLeaf のツールは Studio が提供するので、使えるのは Studio が開いている間だけです。ブリッジは 1 分待っても応答がなければ、接続を諦めます。',
      action: `Studio を開き、「${settingsPath('ja', 'allowConnect')}」がオンになっていることを確かめて、エージェントアプリを再起動してください。`,
    }),
  },
  zh: {
    report: ({ status, details: { port, uncertain } }) => ({
      summary: uncertain ? `端口 ${port} 没有响应，Studio 多半没有打开` : 'Studio 没有打开',
      remedy:
        (status === 'fail'
          ? '请打开 NarraLeaf Studio，然后重启 Agent 应用'
          : 'Agent 需要时，桥接程序会自动打开它。想现在就检查连接，请手动打开 Studio') +
        (uncertain ? `\n如果它已经开着，请在设置里把“${labels.zh.allowConnect}”关闭再开启` : ''),
    }),
    explain: () => ({
      title: 'Studio 没有运行',
      meaning: 'NarraLeaf 的工具由 Studio 提供，只有它开着时才能用。桥接程序等一分钟后就会放弃。',
      action: `请打开 Studio，确认“${settingsPath('zh', 'allowConnect')}”已开启，然后重启 Agent 应用。`,
    }),
  },
}));

export const runningFindings = [studioNotServing, studioNotRunning] as const;
