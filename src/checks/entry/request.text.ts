import * as v from 'valibot';
import { en, ja, zh } from '../client-phrases.ts';
import { commonSteps } from '../common-steps.ts';
import { defineEntryFault } from './define-fault.ts';

const clientOriginHeader = defineEntryFault('client.origin-header', () => ({
  details: v.object({}),
  en: {
    report: (f, w) => ({
      summary: `${f.file} sends an Origin header, so Studio thinks that the request comes from a web page and refuses it`,
      remedy: en.setupAdvice(f, w),
    }),
    explain: (cli) => ({
      title: 'Studio takes the agent app for a web page',
      meaning:
        'The request had an Origin header, as those from a browser do. Studio refuses them all, so that no website can reach your projects.',
      action: `If the agent runs in a browser, use one that is installed on this computer instead.\nIf the header is in the agent app's settings, ${cli('doctor --fix')} removes it.`,
    }),
  },
  ja: {
    report: (f, w) => ({
      summary: `${f.file} に Origin ヘッダーがあるため、Studio は Web ページからの接続とみなして拒否します`,
      remedy: ja.setupAdvice(f, w),
    }),
    explain: (cli) => ({
      title: 'Studio がエージェントアプリを Web ページとみなしています',
      meaning:
        'リクエストに、ブラウザーが付ける Origin ヘッダーがありました。Web サイトからプロジェクトを守るため、Studio はこれをすべて拒否します。',
      action: `ブラウザー上で動くエージェントの場合は、このパソコンにインストールして使うものに替えてください。\nヘッダーが接続設定に書かれている場合は、${cli('doctor --fix')} で取り除けます。`,
    }),
  },
  zh: {
    report: (f, w) => ({
      summary: `${f.file} 设置了 Origin 请求头，Studio 会把它当作网页发来的请求而拒绝`,
      remedy: zh.setupAdvice(f, w),
    }),
    explain: (cli) => ({
      title: 'Studio 把 Agent 应用当成了网页',
      meaning: '请求带有浏览器才会加的 Origin 请求头。为了不让网站碰到你的项目，Studio 一律拒绝这类请求。',
      action: `如果 Agent 在浏览器里运行，请换成安装在这台电脑上的应用。\n如果请求头写在连接配置里，${cli('doctor --fix')} 可以删掉它。`,
    }),
  },
}));

const clientLegacySse = defineEntryFault('client.legacy-sse', () => ({
  details: v.object({}),
  en: {
    report: (f, w) => ({
      summary: `${f.file} asks for the old way to connect (SSE), which Studio does not support, so ${en.who(f)} gets no answer`,
      remedy: en.setupAdvice(f, w),
    }),
    explain: (cli) => ({
      title: 'The agent app uses an older way to connect',
      meaning:
        'Its entry asks for HTTP+SSE, but Studio speaks only Streamable HTTP. The agent app waits for ever, or gets HTTP 405.',
      action: commonSteps.en.repair(cli),
    }),
  },
  ja: {
    report: (f, w) => ({
      summary: `${f.file} が古い SSE 方式を指定しています。Studio は対応していないため、${ja.who(f)} は応答を待ち続けます`,
      remedy: ja.setupAdvice(f, w),
    }),
    explain: (cli) => ({
      title: 'エージェントアプリが古い接続方式を使っています',
      meaning:
        '接続設定は HTTP+SSE ですが、Studio が対応するのは Streamable HTTP だけです。待ち続けるか、HTTP 405 になります。',
      action: commonSteps.ja.repair(cli),
    }),
  },
  zh: {
    report: (f, w) => ({
      summary: `${f.file} 指定了旧的 SSE 连接方式。Studio 不支持它，${zh.who(f)} 会一直等不到响应`,
      remedy: zh.setupAdvice(f, w),
    }),
    explain: (cli) => ({
      title: 'Agent 应用用的是旧的连接方式',
      meaning: '连接配置要求 HTTP+SSE，而 Studio 只支持 Streamable HTTP。Agent 应用会一直等下去，或收到 HTTP 405。',
      action: commonSteps.zh.repair(cli),
    }),
  },
}));

export const requestFindings = [clientOriginHeader, clientLegacySse] as const;
