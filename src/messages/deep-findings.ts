import type { deepDetails } from '../model/findings/deep.ts';
import type { Catalog } from '../model/language.ts';
import { clientPhrases } from './client-phrases.ts';
import type { FindingTexts, Told } from './finding-text.ts';

type Texts = FindingTexts<keyof typeof deepDetails>;

const { en: e, ja: j, zh: z } = clientPhrases;
const SHARE = 'doctor --deep --copy';

const en: Texts = {
  'client.deep-ok': (f) => ({
    summary: `${e.who(f)} itself connected with this entry${f.details.transport === 'stdio' ? ", through Studio's bridge" : ''}`,
  }),
  'client.agrees': (f) => ({ summary: `${e.who(f)} itself tried this entry, and could not connect either` }),
  'client.disagrees': (f, w) =>
    f.details.connects
      ? {
          summary: `${e.who(f)} itself connected with this entry, so the problem above may be a false alarm`,
          remedy: `If your agent works, change nothing. Please send support this report: ${w.cli(SHARE)}`,
        }
      : {
          summary: `The settings look right, but ${e.who(f)} itself tried twice and could not connect`,
          remedy: `Update ${e.who(f)}, or connect the other way: ${w.cli(otherWay(f))}\nIf that does not help, send support this report: ${w.cli(SHARE)}`,
        },
  'client.deep-skipped': (f) => ({
    summary: `${isUnfinished(f) ? 'The connection could not be confirmed' : 'No connection was tried'}: ${
      {
        'cannot-be-asked': `${e.who(f)} cannot be asked from outside. Look at the list of MCP servers in its settings`,
        'studio-down': 'Studio has to be serving first',
        'other-problem': 'put right what is reported for this agent app first',
        'runs-command': "the entry needs a program that is not known to be Studio's own, which is not run here",
        'not-on-path': `the command for ${e.who(f)} was not found on PATH`,
        managed: "an administrator's settings would start other servers or use a proxy",
        timeout: `${e.who(f)} gave no answer in time`,
        'no-answer': `${e.who(f)} ended without an answer that could be understood`,
      }[f.details.reason]
    }`,
  }),
  'bridge.answers': () => ({ summary: "Studio's bridge was started, and Studio answered through it" }),
  'bridge.no-answer': (f, w) => ({
    summary: `Studio is serving, but its bridge (${f.details.command}) ${
      {
        'not-started': 'could not be started',
        ended: 'ended without answering',
        timeout: 'gave no answer in time',
        'access-off': 'says that agent access is off',
        'not-reached': 'cannot reach it',
        refused: 'answered with an error',
      }[f.details.problem]
    }`,
    remedy: `Quit Studio fully and open it again. If this stays, install the newest Studio and run ${w.cli(bridgeSetup(f))}`,
  }),
};

const ja: Texts = {
  'client.deep-ok': (f) => ({
    summary: `${j.who(f)} を実際に動かし、この接続設定で${f.details.transport === 'stdio' ? 'ブリッジ経由で' : ''}接続できました`,
  }),
  'client.agrees': (f) => ({ summary: `${j.who(f)} を実際に動かしても、この接続設定では接続できませんでした` }),
  'client.disagrees': (f, w) =>
    f.details.connects
      ? {
          summary: `${j.who(f)} を実際に動かすと、この接続設定で接続できました。上の問題は誤検出かもしれません`,
          remedy: `エージェントが使えているなら、変更は不要です。このレポートをサポートにお送りください：${w.cli(SHARE)}`,
        }
      : {
          summary: `設定は正しく見えますが、${j.who(f)} を実際に 2 回動かしても接続できませんでした`,
          remedy: `${j.who(f)} を更新するか、別の接続方法をお試しください：${w.cli(otherWay(f))}\n直らない場合は、このレポートをサポートにお送りください：${w.cli(SHARE)}`,
        },
  'client.deep-skipped': (f) => ({
    summary: `${isUnfinished(f) ? '接続を確かめられませんでした' : '接続は試していません'}：${
      {
        'cannot-be-asked': `${j.who(f)} には外から問い合わせる方法がありません。アプリの設定で MCP サーバーの一覧をご確認ください`,
        'studio-down': '先に Studio が接続を受け付けている必要があります',
        'other-problem': '先に、このアプリについて表示された問題を解決してください',
        'runs-command': 'この接続設定には Studio 本体と確認できないプログラムが必要で、ここでは実行しません',
        'not-on-path': `${j.who(f)} のコマンドが PATH に見つかりません`,
        managed: '管理者の設定により、ほかのサーバーの起動やプロキシの使用が起きるためです',
        timeout: `${j.who(f)} が時間内に応答しませんでした`,
        'no-answer': `${j.who(f)} が、読み取れる結果を返さずに終了しました`,
      }[f.details.reason]
    }`,
  }),
  'bridge.answers': () => ({ summary: 'Studio のブリッジを実際に動かし、Studio からの応答を確認しました' }),
  'bridge.no-answer': (f, w) => ({
    summary: `Studio は接続を受け付けていますが、ブリッジ（${f.details.command}）${
      {
        'not-started': 'を起動できません',
        ended: 'が応答せずに終了しました',
        timeout: 'が時間内に応答しません',
        'access-off': 'はエージェントのアクセスがオフだと答えています',
        'not-reached': 'から Studio に届きません',
        refused: 'がエラーを返しました',
      }[f.details.problem]
    }`,
    remedy: `Studio を完全に終了して開き直してください。直らない場合は、最新の Studio をインストールしてから ${w.cli(bridgeSetup(f))} を実行してください`,
  }),
};

const zh: Texts = {
  'client.deep-ok': (f) => ({
    summary: `已实际运行 ${z.who(f)}，用这项连接配置${f.details.transport === 'stdio' ? '通过桥接程序' : ''}连接成功`,
  }),
  'client.agrees': (f) => ({ summary: `已实际运行 ${z.who(f)}，用这项连接配置确实无法连接` }),
  'client.disagrees': (f, w) =>
    f.details.connects
      ? {
          summary: `实际运行 ${z.who(f)} 时用这项连接配置连接成功了，上面的问题可能是误报`,
          remedy: `如果 Agent 能正常使用，就不用修改。请把这份报告发给支持人员：${w.cli(SHARE)}`,
        }
      : {
          summary: `配置看起来没有问题，但实际运行 ${z.who(f)} 两次都无法连接`,
          remedy: `请更新 ${z.who(f)}，或换一种连接方式：${w.cli(otherWay(f))}\n如果仍然不行，请把这份报告发给支持人员：${w.cli(SHARE)}`,
        },
  'client.deep-skipped': (f) => ({
    summary: `${isUnfinished(f) ? '未能验证连接' : '没有尝试连接'}：${
      {
        'cannot-be-asked': `无法从外部询问 ${z.who(f)}，请在它的设置中查看 MCP 服务器列表`,
        'studio-down': '需要 Studio 先开始接受连接',
        'other-problem': '请先解决这个应用已报告的问题',
        'runs-command': '这项连接配置要用到无法确认是 Studio 本身的程序，这里不会运行它',
        'not-on-path': `在 PATH 中找不到 ${z.who(f)} 的命令`,
        managed: '管理员的设置会启动其他服务器或使用代理',
        timeout: `${z.who(f)} 没有及时响应`,
        'no-answer': `${z.who(f)} 退出时没有给出可识别的结果`,
      }[f.details.reason]
    }`,
  }),
  'bridge.answers': () => ({ summary: '已实际运行 Studio 的桥接程序，并通过它收到了 Studio 的响应' }),
  'bridge.no-answer': (f, w) => ({
    summary: `Studio 正在接受连接，但它的桥接程序（${f.details.command}）${
      {
        'not-started': '无法启动',
        ended: '没有响应就退出了',
        timeout: '没有及时响应',
        'access-off': '报告 Agent 访问已关闭',
        'not-reached': '连不上 Studio',
        refused: '返回了错误',
      }[f.details.problem]
    }`,
    remedy: `请完全退出 Studio 后重新打开。如果仍然不行，请安装最新版 Studio，再运行 ${w.cli(bridgeSetup(f))}`,
  }),
};

export const deepFindings: Catalog<Texts> = { en, ja, zh };

function isUnfinished({ details }: Told<'client.deep-skipped'>): boolean {
  return details.reason === 'timeout' || details.reason === 'no-answer';
}

function otherWay({ clients = [], details }: Told<'client.disagrees'>): string {
  return `setup ${clients.join(' ')} --transport ${details.transport === 'http' ? 'stdio' : 'http'}`;
}

function bridgeSetup({ clients = [] }: Told<'bridge.no-answer'>): string {
  return `setup ${clients.join(' ')} --transport stdio`;
}
