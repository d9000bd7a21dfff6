import * as v from 'valibot';
import { en, ja, zh } from '../client-phrases.ts';
import { defineFinding, type MaskedFinding } from '../define-finding.ts';

const COPY_REPORT = 'doctor --deep --copy';

const TRIAL = {
  transport: v.picklist(['http', 'stdio']),
  /** How many of Studio's tools the client offered to its model when `doctor --deep` ran it. Absent if unknown. */
  offered: v.optional(v.number()),
};

const clientDeepOk = defineFinding('client.deep-ok', () => ({
  details: v.object(TRIAL),
  en: {
    report: (f) => ({
      summary: `${en.who(f)} itself connected with this entry${f.details.transport === 'stdio' ? ", through Studio's bridge" : ''}${f.details.offered === undefined ? '. Which tools it offers was not seen' : `, and offered its model ${f.details.offered} of Studio's tools`}`,
    }),
    explain: () => ({
      title: 'The agent app really connects',
      meaning: 'A trial run with its NarraLeaf entry reached Studio. No tool was called.',
      action: 'If the agent that you have open still lacks the tools, restart it.',
    }),
  },
  ja: {
    report: (f) => ({
      summary: `${ja.who(f)} を実際に起動し、${f.details.transport === 'stdio' ? 'ブリッジ経由で ' : ''}Studio につながることを確かめました。${f.details.offered === undefined ? 'どのツールを使えるかは未確認です' : `Studio のツール ${f.details.offered} 個がモデルに渡されました`}`,
    }),
    explain: () => ({
      title: 'エージェントアプリは実際に接続できます',
      meaning: 'NarraLeaf の接続設定で試しに動かしたところ、Studio につながりました。ツールは呼び出していません。',
      action: '今開いているエージェントにツールが出てこないときは、再起動してください。',
    }),
  },
  zh: {
    report: (f) => ({
      summary: `已实际运行 ${zh.who(f)}，${f.details.transport === 'stdio' ? '通过桥接程序' : ''}连接成功，${f.details.offered === undefined ? '但未能确认它提供哪些工具' : `并向模型提供了 Studio 的 ${f.details.offered} 个工具`}`,
    }),
    explain: () => ({
      title: 'Agent 应用确实能连接',
      meaning: '用它的 NarraLeaf 连接配置试运行，成功连上了 Studio，但没有调用任何工具。',
      action: '如果当前开着的 Agent 里仍然看不到工具，请重启它。',
    }),
  },
}));

const clientAgrees = defineFinding('client.agrees', () => ({
  details: v.object(TRIAL),
  en: {
    report: (f) => ({
      summary: `${en.who(f)} itself tried this entry, and ${f.details.offered === 0 ? "offered its model none of Studio's tools" : 'could not connect either'}`,
    }),
    explain: (cli) => ({
      title: 'The trial run failed too',
      meaning: 'The agent app itself could not use Studio with the settings in which this tool found a fault.',
      action: `Run ${cli('doctor --fix')}, then restart the agent.`,
    }),
  },
  ja: {
    report: (f) => ({
      summary: `${ja.who(f)} を実際に動かしても、${f.details.offered === 0 ? 'Studio のツールはモデルに渡されませんでした' : 'この接続設定では接続できませんでした'}`,
    }),
    explain: (cli) => ({
      title: '試しの接続も失敗しました',
      meaning: 'このツールが問題を見つけた設定では、エージェントアプリ自身も Studio を使えませんでした。',
      action: `${cli('doctor --fix')} を実行してから、エージェントを再起動してください。`,
    }),
  },
  zh: {
    report: (f) => ({
      summary: `已实际运行 ${zh.who(f)}，${f.details.offered === 0 ? '它确实没有向模型提供 Studio 的任何工具' : '用这项连接配置确实无法连接'}`,
    }),
    explain: (cli) => ({
      title: '试运行也失败了',
      meaning: '用本工具发现问题的那项配置，Agent 应用自己也用不了 Studio。',
      action: `请运行 ${cli('doctor --fix')}，然后重启 Agent。`,
    }),
  },
}));

const clientDisagrees = defineFinding('client.disagrees', () => ({
  details: v.object({ ...TRIAL, connects: v.boolean(), expected: v.optional(v.number()) }),
  en: {
    report: (f, w) =>
      f.details.connects
        ? {
            summary:
              f.details.expected === undefined
                ? `${en.who(f)} itself connected with this entry, so the problem above may be a false alarm`
                : `${en.who(f)} itself offered its model other tools than its settings suggest: ${f.details.offered} of Studio's, where ${f.details.expected} were expected`,
            remedy: `If your agent works, change nothing. Please send support this report: ${w.cli(COPY_REPORT)}`,
          }
        : {
            summary: `The settings look right, but ${en.who(f)} itself tried twice and got none of Studio's tools`,
            remedy: `Update ${en.who(f)}, or connect the other way: ${w.cli(otherTransportArguments(f))}\nIf that does not help, send support this report: ${w.cli(COPY_REPORT)}`,
          },
    explain: (cli) => ({
      title: 'The trial run contradicts this tool',
      meaning:
        'The agent app itself failed with an entry that this tool finds correct, or connected with one that it finds faulty.',
      action: `If the agent cannot connect, update the app. Either way, please send a report: ${cli('doctor --deep --copy')}`,
    }),
  },
  ja: {
    report: (f, w) =>
      f.details.connects
        ? {
            summary:
              f.details.expected === undefined
                ? `${ja.who(f)} を実際に動かすと、この接続設定で接続できました。上の問題は誤検出かもしれません`
                : `${ja.who(f)} を実際に動かすと、モデルに渡された Studio のツールが設定からの予想と違いました（予想 ${f.details.expected} 個、実際 ${f.details.offered} 個）`,
            remedy: `エージェントが使えているなら、変更は不要です。このレポートをサポートにお送りください：${w.cli(COPY_REPORT)}`,
          }
        : {
            summary: `設定は正しく見えますが、${ja.who(f)} を実際に 2 回動かしても Studio のツールを取得できませんでした`,
            remedy: `${ja.who(f)} を更新するか、別の接続方法をお試しください：${w.cli(otherTransportArguments(f))}\n直らない場合は、このレポートをサポートにお送りください：${w.cli(COPY_REPORT)}`,
          },
    explain: (cli) => ({
      title: '試しの接続の結果が、このツールの判断と食い違いました',
      meaning: 'このツールが正しいと判断した設定で接続できなかったか、問題があると判断した設定で接続できました。',
      action: `接続できない場合は、アプリを更新してください。どちらの場合も、レポートを送ってください：${cli('doctor --deep --copy')}`,
    }),
  },
  zh: {
    report: (f, w) =>
      f.details.connects
        ? {
            summary:
              f.details.expected === undefined
                ? `实际运行 ${zh.who(f)} 时用这项连接配置连接成功了，上面的问题可能是误报`
                : `实际运行 ${zh.who(f)} 时，它向模型提供的 Studio 工具与按设置推断的不同（预计 ${f.details.expected} 个，实际 ${f.details.offered} 个）`,
            remedy: `如果 Agent 能正常使用，就不用修改。请把这份报告发给支持人员：${w.cli(COPY_REPORT)}`,
          }
        : {
            summary: `配置看起来没有问题，但实际运行 ${zh.who(f)} 两次都没有拿到 Studio 的工具`,
            remedy: `请更新 ${zh.who(f)}，或换一种连接方式：${w.cli(otherTransportArguments(f))}\n如果仍然不行，请把这份报告发给支持人员：${w.cli(COPY_REPORT)}`,
          },
    explain: (cli) => ({
      title: '试运行的结果与本工具的判断不一致',
      meaning: '本工具认为正确的配置却连不上，或者认为有问题的配置却连上了。',
      action: `如果连不上，请升级该应用。无论哪种情况，都请发送报告：${cli('doctor --deep --copy')}`,
    }),
  },
}));

const clientDeepSkipped = defineFinding('client.deep-skipped', () => ({
  details: v.object({
    reason: v.picklist([
      'cannot-be-asked',
      'studio-down',
      'other-problem',
      'runs-command',
      'not-on-path',
      'managed',
      'timeout',
      'no-answer',
    ]),
  }),
  en: {
    report: (f) => ({
      summary: `${isUnfinished(f) ? 'The connection could not be confirmed' : 'No connection was tried'}: ${
        {
          'cannot-be-asked': `${en.who(f)} cannot be asked from outside. Look at the list of MCP servers in its settings`,
          'studio-down': 'Studio has to be serving first',
          'other-problem': 'put right what is reported for this agent app first',
          'runs-command': "the entry needs a program that is not known to be Studio's own, which is not run here",
          'not-on-path': `the command for ${en.who(f)} was not found on PATH`,
          managed: "an administrator's settings could start other programs or use a proxy",
          timeout: `${en.who(f)} gave no answer in time`,
          'no-answer': `${en.who(f)} ended without an answer that could be understood`,
        }[f.details.reason]
      }`,
    }),
    explain: () => ({
      title: 'No trial run was made',
      meaning:
        'The agent app could not be asked safely, or gave no answer. That says nothing about whether it connects.',
      action: 'Put right any problem in the report, then look at the list of MCP servers in the app itself.',
    }),
  },
  ja: {
    report: (f) => ({
      summary: `${isUnfinished(f) ? '接続を確かめられませんでした' : '接続は試していません'}：${
        {
          'cannot-be-asked': `${ja.who(f)} には外から問い合わせる方法がありません。アプリの設定で MCP サーバーの一覧をご確認ください`,
          'studio-down': '先に Studio が接続を受け付けている必要があります',
          'other-problem': '先に、このアプリについて表示された問題を解決してください',
          'runs-command': 'この接続設定には Studio 本体と確認できないプログラムが必要で、ここでは実行しません',
          'not-on-path': `${ja.who(f)} のコマンドが PATH に見つかりません`,
          managed: '管理者の設定により、ほかのプログラムの起動やプロキシの使用が起きうるためです',
          timeout: `${ja.who(f)} が時間内に応答しませんでした`,
          'no-answer': `${ja.who(f)} が、読み取れる結果を返さずに終了しました`,
        }[f.details.reason]
      }`,
    }),
    explain: () => ({
      title: '試しの接続は行えませんでした',
      meaning:
        'エージェントアプリを安全に動かせなかったか、返事がありませんでした。接続できないという意味ではありません。',
      action: 'レポートにある問題を解決してから、アプリ側で MCP サーバーの一覧を確認してください。',
    }),
  },
  zh: {
    report: (f) => ({
      summary: `${isUnfinished(f) ? '未能验证连接' : '没有尝试连接'}：${
        {
          'cannot-be-asked': `无法从外部询问 ${zh.who(f)}，请在它的设置中查看 MCP 服务器列表`,
          'studio-down': '需要 Studio 先开始接受连接',
          'other-problem': '请先解决这个应用已报告的问题',
          'runs-command': '这项连接配置要用到无法确认是 Studio 本身的程序，这里不会运行它',
          'not-on-path': `在 PATH 中找不到 ${zh.who(f)} 的命令`,
          managed: '管理员的设置可能会启动其他程序或使用代理',
          timeout: `${zh.who(f)} 没有及时响应`,
          'no-answer': `${zh.who(f)} 退出时没有给出可识别的结果`,
        }[f.details.reason]
      }`,
    }),
    explain: () => ({
      title: '没能进行试运行',
      meaning: '无法安全地启动 Agent 应用，或者它没有回应。这并不表示它连不上。',
      action: '请先解决报告中的问题，再到应用里查看 MCP 服务器列表。',
    }),
  },
}));

export const trialFindings = [clientDeepOk, clientAgrees, clientDisagrees, clientDeepSkipped] as const;

function isUnfinished({ details }: MaskedFinding<{ readonly reason: string }>): boolean {
  return details.reason === 'timeout' || details.reason === 'no-answer';
}

function otherTransportArguments({ clients = [], details }: MaskedFinding<{ readonly transport: string }>): string {
  return `setup ${clients.join(' ')} --transport ${details.transport === 'http' ? 'stdio' : 'http'}`;
}
