import * as v from 'valibot';
import { READ_FROM } from '../../clients/client.ts';
import { text } from '../../model/text-kinds.ts';
import { bridgeSetupArguments } from '../client-phrases.ts';
import { defineFinding, type TextHelpers } from '../define-finding.ts';
import { SEEN } from '../progress/progress.ts';

const KNOWN_FROM = {
  en: {
    documents: '. Judged from its documents only',
    source: '. Judged from its source code only',
    guides: ". Judged from its users' guides only",
  },
  ja: {
    documents: '。公式資料のみに基づく判定です',
    source: '。ソースコードのみに基づく判定です',
    guides: '。利用者の解説のみに基づく判定です',
  },
  zh: { documents: '。仅依据其官方文档判断', source: '。仅依据其源代码判断', guides: '。仅依据其用户的教程判断' },
};

const PROGRESS_PHRASES = {
  en: {
    nothing: ', but it has not connected yet',
    connected: (ago: string) => `. Last connected ${ago}`,
    called: (ago: string) => `. Its last call reached Studio ${ago}`,
  },
  ja: {
    nothing: '。ただし、まだ接続していません',
    connected: (ago: string) => `。最終接続：${ago}`,
    called: (ago: string) => `。Studio に届いた最後の呼び出し：${ago}`,
  },
  zh: {
    nothing: '，但还没有连接过',
    connected: (ago: string) => `。上次连接：${ago}`,
    called: (ago: string) => `。Studio 上次收到它的调用：${ago}`,
  },
};

const clientOk = defineFinding('client.ok', () => ({
  details: v.object({
    transport: v.picklist(['http', 'stdio', 'mcp-remote', 'relay']),
    /** True while waiting for Studio: the client's config is correct, but Studio is not serving requests. */
    waiting: v.boolean(),
    name: v.optional(text('entry')),
    lastConnected: v.optional(text('time')),
    /** Whether the app has connected, or called a tool, since its config or Studio's token or port last changed. */
    seen: v.optional(v.picklist(SEEN)),
    lastCalled: v.optional(text('time')),
    variable: v.optional(text('variable')),
    /** Our source for the app's config format, such as its docs. Absent if we tested the format with the real app. */
    knownFrom: v.optional(v.picklist(READ_FROM)),
  }),
  needs: 'nobody',
  en: {
    report: (f, w) => {
      const { transport, waiting, name, variable, knownFrom } = f.details;
      const how = { http: 'HTTP', stdio: "Studio's bridge", relay: 'the relay', 'mcp-remote': 'mcp-remote' }[transport];
      return {
        summary: `Settings are right (${how}${name ? `, as "${name}"` : ''})${waiting ? ', waiting for Studio' : ''}${describeProgress(PROGRESS_PHRASES.en, f.details, w)}${knownFrom ? KNOWN_FROM.en[knownFrom] : ''}`,
        remedy:
          variable &&
          `The token comes from ${variable}, which is set here but may not be in an app opened from its icon`,
      };
    },
    explain: () => ({
      title: "The agent app's settings are right",
      meaning:
        "The entry that this agent app uses matches Studio's settings. That alone does not show that it has connected.",
      action: 'If the agent still has no NarraLeaf tools, restart it while Studio is open.',
    }),
  },
  ja: {
    report: (f, w) => {
      const { transport, waiting, name, variable, knownFrom } = f.details;
      const how = { http: 'HTTP', stdio: 'Studio のブリッジ', relay: 'リレー', 'mcp-remote': 'mcp-remote' }[transport];
      return {
        summary: `設定に問題はありません（${how}${name ? `、名前は「${name}」` : ''}）${waiting ? '。Studio の準備を待っています' : ''}${describeProgress(PROGRESS_PHRASES.ja, f.details, w)}${knownFrom ? KNOWN_FROM.ja[knownFrom] : ''}`,
        remedy:
          variable &&
          `トークンは環境変数 ${variable} から読まれます。アイコンから起動したアプリには、この変数が渡らないことがあります`,
      };
    },
    explain: () => ({
      title: 'エージェントアプリの設定に問題はありません',
      meaning:
        'このエージェントアプリが使う接続設定は、Studio の設定と一致しています。実際に接続できたかどうかは、これだけでは分かりません。',
      action:
        'それでも NarraLeaf のツールが出てこないときは、Studio を開いたままエージェントアプリを再起動してください。',
    }),
  },
  zh: {
    report: (f, w) => {
      const { transport, waiting, name, variable, knownFrom } = f.details;
      const how = { http: 'HTTP', stdio: 'Studio 桥接程序', relay: '中继', 'mcp-remote': 'mcp-remote' }[transport];
      return {
        summary: `配置正确（${how}${name ? `，名称为“${name}”` : ''}）${waiting ? '，正在等待 Studio' : ''}${describeProgress(PROGRESS_PHRASES.zh, f.details, w)}${knownFrom ? KNOWN_FROM.zh[knownFrom] : ''}`,
        remedy: variable && `令牌来自环境变量 ${variable}。这里已设置该变量，但点击图标打开的应用不一定能读到`,
      };
    },
    explain: () => ({
      title: 'Agent 应用的配置正确',
      meaning: '这个 Agent 应用所用的连接配置与 Studio 的设置一致。仅凭这一点还不能说明它已经连上。',
      action: '如果 Agent 应用里仍然看不到 NarraLeaf 的工具，请在 Studio 开着时重启它。',
    }),
  },
}));

const clientUnchecked = defineFinding('client.unchecked', () => ({
  details: v.object({
    reason: v.picklist(['no-studio-settings', 'studio-refuses', 'computed-value', 'unknown-command', 'wsl']),
  }),
  en: {
    report: (f, w) => ({
      summary: {
        'no-studio-settings': `${f.file} has an entry, but without Studio's settings its port and token cannot be checked`,
        'studio-refuses': `${f.file} has an entry, which cannot be checked until Studio accepts its own token`,
        'computed-value': `${f.file} has an entry, but part of it comes from a prompt or a helper program, which is not run here`,
        'unknown-command': `The entry in ${f.file} starts a program other than Studio's bridge, which is not run here`,
        wsl: `The entry in ${f.file} is right, but HTTP from inside WSL may not reach Studio on Windows`,
      }[f.details.reason],
      remedy:
        f.details.reason === 'wsl' ? `Studio's bridge does reach it: ${w.cli(bridgeSetupArguments(f))}` : undefined,
    }),
    explain: (cli) => ({
      title: "The agent app's settings could not be checked",
      meaning:
        "There is an entry, but it could not be compared with Studio: Studio's own token is unknown or refused, the entry relies on a prompt or another program, or it is inside WSL.",
      action: `Deal with any other finding first, then run ${cli('doctor')} again.`,
    }),
  },
  ja: {
    report: (f, w) => ({
      summary: {
        'no-studio-settings': `${f.file} に接続設定はありますが、Studio の設定が読めないため、ポートとトークンは確認できません`,
        'studio-refuses': `${f.file} に接続設定はありますが、Studio が自身のトークンを受け付けるまで確認できません`,
        'computed-value': `${f.file} に接続設定はありますが、一部が入力画面や補助プログラムから渡されるため、ここでは確認できません`,
        'unknown-command': `${f.file} の接続設定は Studio のブリッジ以外のプログラムを起動するため、ここでは確認できません`,
        wsl: `${f.file} の接続設定は正しいのですが、WSL の中からの HTTP は Windows 側の Studio に届かないことがあります`,
      }[f.details.reason],
      remedy:
        f.details.reason === 'wsl' ? `Studio のブリッジなら届きます：${w.cli(bridgeSetupArguments(f))}` : undefined,
    }),
    explain: (cli) => ({
      title: 'エージェントアプリの設定を確認できませんでした',
      meaning:
        '接続設定はありますが、Studio と照合できませんでした。Studio 自身のトークンが分からないか拒否される場合、入力画面や別のプログラムを使う場合、WSL の中にある場合にこうなります。',
      action: `ほかの指摘を先に解消してから、もう一度 ${cli('doctor')} を実行してください。`,
    }),
  },
  zh: {
    report: (f, w) => ({
      summary: {
        'no-studio-settings': `${f.file} 中有连接配置，但读不到 Studio 的设置，无法核对端口和令牌`,
        'studio-refuses': `${f.file} 中有连接配置，但要等 Studio 接受它自己的令牌后才能核对`,
        'computed-value': `${f.file} 中有连接配置，但部分内容来自输入框或辅助程序，这里无法核对`,
        'unknown-command': `${f.file} 中的连接配置启动的不是 Studio 的桥接程序，这里无法核对`,
        wsl: `${f.file} 中的连接配置是对的，但从 WSL 内部发出的 HTTP 请求可能到不了 Windows 上的 Studio`,
      }[f.details.reason],
      remedy: f.details.reason === 'wsl' ? `Studio 的桥接程序可以连上：${w.cli(bridgeSetupArguments(f))}` : undefined,
    }),
    explain: (cli) => ({
      title: '无法检查 Agent 应用的配置',
      meaning:
        '连接配置存在，但无法与 Studio 核对：Studio 自己的令牌未知或被拒绝、它依赖输入框或其他程序，或者它位于 WSL 中。',
      action: `请先处理其他问题，再运行一次 ${cli('doctor')}。`,
    }),
  },
}));

export const connectedFindings = [clientOk, clientUnchecked] as const;

function describeProgress(
  say: typeof PROGRESS_PHRASES.en,
  details: { waiting: boolean; seen?: string; lastConnected?: string; lastCalled?: string },
  { ago }: TextHelpers,
): string {
  if (details.lastCalled) return say.called(ago(details.lastCalled));
  if (details.lastConnected) return say.connected(ago(details.lastConnected));
  return details.seen === 'nothing' && !details.waiting ? say.nothing : '';
}
