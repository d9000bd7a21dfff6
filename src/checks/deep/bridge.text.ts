import * as v from 'valibot';
import { text } from '../../model/text-kinds.ts';
import { BRIDGE_PROBLEMS } from '../../studio/endpoint/problems.ts';
import { bridgeSetupArguments, switchArguments } from '../client-phrases.ts';
import { defineFinding } from '../define-finding.ts';

const bridgeAnswers = defineFinding('bridge.answers', () => ({
  details: v.object({}),
  en: {
    report: () => ({ summary: "Studio's bridge was started, and Studio answered through it" }),
    explain: () => ({
      title: "Studio's bridge works",
      meaning: 'The bridge was started as an agent would start it, and Studio answered a call through it.',
      action: 'If the agent that you have open still lacks the tools, restart it.',
    }),
  },
  ja: {
    report: () => ({ summary: 'Studio のブリッジを実際に動かし、Studio からの応答を確認しました' }),
    explain: () => ({
      title: 'Studio のブリッジは動いています',
      meaning: 'エージェントと同じ方法でブリッジを起動し、Studio から返事が届きました。',
      action: '今開いているエージェントにツールが出てこないときは、再起動してください。',
    }),
  },
  zh: {
    report: () => ({ summary: '已实际运行 Studio 的桥接程序，并通过它收到了 Studio 的响应' }),
    explain: () => ({
      title: 'Studio 的桥接程序工作正常',
      meaning: '已按 Agent 的方式启动了桥接程序，并通过它得到了 Studio 的回复。',
      action: '如果当前开着的 Agent 里仍然看不到工具，请重启它。',
    }),
  },
}));

const bridgeNoAnswer = defineFinding('bridge.no-answer', () => ({
  details: v.object({
    problem: v.picklist(BRIDGE_PROBLEMS),
    command: text('file'),
  }),
  en: {
    report: (f, w) => ({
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
      remedy: `Quit Studio fully and open it again. If this stays, install the newest Studio and run ${w.cli(bridgeSetupArguments(f))}\nOr use the relay, which needs no bridge: ${w.cli(switchArguments(f, 'relay'))}`,
    }),
    explain: () => ({
      title: "Studio's bridge gets no answer",
      meaning:
        'The bridge was started as an agent would start it, but a call through it did not come back from Studio.',
      action: 'Quit Studio fully and open it again. If that does not help, update or reinstall Studio.',
    }),
  },
  ja: {
    report: (f, w) => ({
      summary: `Studio は接続を受け付けていますが、ブリッジ（${f.details.command}）${
        {
          'not-started': 'を起動できません',
          ended: 'が応答せずに終了しました',
          timeout: 'が時間内に応答しません',
          'access-off': 'はエージェント連携がオフだと答えています',
          'not-reached': 'から Studio に届きません',
          refused: 'がエラーを返しました',
        }[f.details.problem]
      }`,
      remedy: `Studio を完全に終了して開き直してください。直らない場合は、最新の Studio をインストールしてから ${w.cli(bridgeSetupArguments(f))} を実行してください\nブリッジを使わないリレーでも接続できます：${w.cli(switchArguments(f, 'relay'))}`,
    }),
    explain: () => ({
      title: 'Studio のブリッジに応答がありません',
      meaning: 'エージェントと同じ方法でブリッジを起動しましたが、呼び出しへの返事が Studio から届きませんでした。',
      action:
        'Studio を完全に終了して開き直してください。直らなければ、Studio を更新するか再インストールしてください。',
    }),
  },
  zh: {
    report: (f, w) => ({
      summary: `Studio 正在接受连接，但它的桥接程序（${f.details.command}）${
        {
          'not-started': '无法启动',
          ended: '没有响应就退出了',
          timeout: '没有及时响应',
          'access-off': '报告 Agent 接入已关闭',
          'not-reached': '连不上 Studio',
          refused: '返回了错误',
        }[f.details.problem]
      }`,
      remedy: `请完全退出 Studio 后重新打开。如果仍然不行，请安装最新版 Studio，再运行 ${w.cli(bridgeSetupArguments(f))}\n也可以改用不依赖桥接程序的中继：${w.cli(switchArguments(f, 'relay'))}`,
    }),
    explain: () => ({
      title: 'Studio 的桥接程序得不到响应',
      meaning: '已按 Agent 的方式启动了桥接程序，但通过它发出的调用没有得到 Studio 的回复。',
      action: '请彻底退出 Studio 再重新打开。如果无效，请升级或重装 Studio。',
    }),
  },
}));

export const bridgeTrialFindings = [bridgeAnswers, bridgeNoAnswer] as const;
