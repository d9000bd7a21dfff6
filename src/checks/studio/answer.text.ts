import * as v from 'valibot';
import { settingsPath } from '../../messages/studio/labels.ts';
import { PROBE_PROBLEMS, PROBE_STAGES } from '../../studio/endpoint/problems.ts';
import { defineFinding } from '../define-finding.ts';

const REOPEN = {
  ja: 'Studio を完全に終了し（タスクトレイや Dock からも）、開き直してください。',
  zh: '请彻底退出 Studio（包括托盘或程序坞），再重新打开。',
};

const studioListening = defineFinding('studio.listening', () => ({
  details: v.object({ port: v.number(), tools: v.number() }),
  needs: 'nobody',
  en: {
    report: ({ details: { port, tools } }) => ({
      summary: `Listening on 127.0.0.1:${port} with ${tools} ${tools === 1 ? 'tool' : 'tools'}`,
    }),
    explain: (cli) => ({
      title: 'Studio is ready for agents',
      meaning: 'Studio is open, agent access is on, and its port is working.',
      action: `If an agent still cannot connect, the cause is on its side: ${cli('doctor')}`,
    }),
  },
  ja: {
    report: ({ details: { port, tools } }) => ({
      summary: `127.0.0.1:${port} で待ち受けています（ツール ${tools} 個）`,
    }),
    explain: (cli) => ({
      title: 'Studio はエージェントを受け付けています',
      meaning: 'Studio が開いていて、エージェント連携がオンで、ポートも使えています。',
      action: `それでもつながらないときは、原因はエージェント側にあります：${cli('doctor')}`,
    }),
  },
  zh: {
    report: ({ details: { port, tools } }) => ({
      summary: `正在监听 127.0.0.1:${port}，提供 ${tools} 个工具`,
    }),
    explain: (cli) => ({
      title: 'Studio 已就绪，Agent 可以连接',
      meaning: 'Studio 开着，Agent 接入已开启，端口也正常。',
      action: `如果 Agent 还是连不上，原因在它那一边：${cli('doctor')}`,
    }),
  },
}));

const studioTokenRejected = defineFinding('studio.token-rejected', () => ({
  details: v.object({ port: v.number() }),
  en: {
    report: ({ details: { port } }) => ({
      summary: `The Studio on port ${port} refuses the token in this profile: it runs on another profile, or its settings file was edited while it was open`,
      remedy: 'Quit every Studio, from the tray or the Dock too, then open it again',
    }),
    explain: () => ({
      title: 'The running Studio has another token',
      meaning:
        "A Studio answers, but not to this profile's token. It runs on another profile, or its settings file was edited while it was open.",
      action: 'Quit Studio fully, from the tray or Dock as well, and open it again.',
    }),
  },
  ja: {
    report: ({ details: { port } }) => ({
      summary: `ポート ${port} の Studio が、このプロファイルのトークンを受け付けません。別のプロファイルで動いているか、起動中に設定ファイルが書き換えられています`,
      remedy: 'タスクトレイや Dock に残っているものも含めて Studio をすべて終了し、起動し直してください',
    }),
    explain: () => ({
      title: '起動中の Studio は別のトークンを使っています',
      meaning:
        'Studio は応答しますが、このプロファイルのトークンを受け付けません。別のプロファイルで動いているか、起動中に設定ファイルが書き換えられています。',
      action: REOPEN.ja,
    }),
  },
  zh: {
    report: ({ details: { port } }) => ({
      summary: `端口 ${port} 上的 Studio 不接受这个用户数据文件夹里的令牌：它用的是另一个用户数据文件夹，或者设置文件在它运行时被改过`,
      remedy: '请退出所有 Studio（包括托盘或程序坞里的），再重新打开',
    }),
    explain: () => ({
      title: '正在运行的 Studio 用的是另一个令牌',
      meaning:
        'Studio 有响应，但不认这个用户数据文件夹里的令牌：它用的是别的用户数据文件夹，或者设置文件在它运行时被改过。',
      action: REOPEN.zh,
    }),
  },
}));

const studioNotAnswering = defineFinding('studio.not-answering', () => ({
  details: v.object({ port: v.number(), stage: v.picklist(PROBE_STAGES), problem: v.picklist(PROBE_PROBLEMS) }),
  en: {
    report: ({ details: { port, stage, problem } }) => ({
      summary: `Studio holds port ${port}, but ${
        {
          timeout: 'did not answer in time',
          dropped: 'broke off the connection',
          garbled: 'sent an answer that makes no sense',
          'too-large': 'sent more than the limit of 8 MiB',
          error: 'answered with an error',
        }[problem]
      } when asked ${stage === 'tools' ? 'for its tools' : 'to connect'}`,
      remedy:
        'If it is busy, wait and check again. Otherwise save your work, quit Studio from the tray or the Dock, and open it again',
    }),
    explain: () => ({
      title: 'Studio does not answer properly',
      meaning: 'Studio took the connection, then stalled or sent something that made no sense.',
      action: `Wait a moment and try again. If nothing changes, quit Studio fully and open it again.`,
    }),
  },
  ja: {
    report: ({ details: { port, stage, problem } }) => ({
      summary: `Studio はポート ${port} を開いていますが、${stage === 'tools' ? 'ツールの一覧を求めたところ' : '接続しようとしたところ'}、${
        {
          timeout: '時間内に応答がありませんでした',
          dropped: '通信が途中で切れました',
          garbled: '読み取れない応答が返りました',
          'too-large': '応答が上限の 8 MiB を超えました',
          error: 'エラーが返りました',
        }[problem]
      }`,
      remedy:
        '処理中なら、終わってからもう一度診断してください。そうでなければ作業を保存し、タスクトレイや Dock から Studio を終了して起動し直してください',
    }),
    explain: () => ({
      title: 'Studio が正しく応答しません',
      meaning: 'Studio は接続を受け付けましたが、途中で止まったか、解釈できない内容を返しました。',
      action: `少し待ってからやり直してください。変わらなければ、${REOPEN.ja}`,
    }),
  },
  zh: {
    report: ({ details: { port, stage, problem } }) => ({
      summary: `Studio 开着端口 ${port}，但在${stage === 'tools' ? '获取工具列表' : '建立连接'}时${
        {
          timeout: '没有及时响应',
          dropped: '中断了连接',
          garbled: '返回了无法识别的内容',
          'too-large': '返回的内容超过了 8 MiB 的上限',
          error: '返回了错误',
        }[problem]
      }`,
      remedy: '如果它正忙，请稍后再检查。否则请保存工作，从托盘或程序坞退出 Studio，再重新打开',
    }),
    explain: () => ({
      title: 'Studio 没有正常响应',
      meaning: 'Studio 接受了连接，随后却卡住了，或返回了无法理解的内容。',
      action: `请稍后再试。如果还是这样，${REOPEN.zh}`,
    }),
  },
}));

const studioUnrecognised = defineFinding('studio.unrecognised', () => ({
  details: v.object({ port: v.number() }),
  en: {
    report: ({ details: { port } }) => ({
      summary: `Studio holds port ${port}, but answers in a way that this tool does not know, so it was not checked further`,
      remedy: `Use a newer version of this tool. Studio shows its own state under ${settingsPath('en', 'address')}`,
    }),
    explain: () => ({
      title: "What answers on Studio's port was not recognised",
      meaning:
        'The reply is not one that this tool knows from Studio, so it held the token back. This Studio may be newer than the tool.',
      action: `Look at ${settingsPath('en', 'address')}, and see whether there is a newer version of this tool.`,
    }),
  },
  ja: {
    report: ({ details: { port } }) => ({
      summary: `Studio はポート ${port} を開いていますが、このツールが知らない形式で応答するため、これ以上は確認できませんでした`,
      remedy: `このツールの新しいバージョンをお使いください。Studio 側の状態は「${settingsPath('ja', 'address')}」で確認できます`,
    }),
    explain: () => ({
      title: 'Studio のポートの応答を判別できませんでした',
      meaning:
        'このツールの知っている Studio の応答ではないため、トークンは送っていません。Studio のほうが新しい可能性があります。',
      action: `「${settingsPath('ja', 'address')}」の表示と、このツールの新しいバージョンがないかを確かめてください。`,
    }),
  },
  zh: {
    report: ({ details: { port } }) => ({
      summary: `Studio 开着端口 ${port}，但本工具不认识它的响应方式，因此没有继续检查`,
      remedy: `请使用本工具的新版本。Studio 自己的状态可以在“${settingsPath('zh', 'address')}”查看`,
    }),
    explain: () => ({
      title: '认不出 Studio 端口上的响应',
      meaning: '这不是本工具认识的 Studio 响应，所以没有发送令牌。也可能是 Studio 比本工具更新。',
      action: `请查看“${settingsPath('zh', 'address')}”，并看看本工具有没有新版本。`,
    }),
  },
}));

export const answerFindings = [studioListening, studioTokenRejected, studioNotAnswering, studioUnrecognised] as const;
