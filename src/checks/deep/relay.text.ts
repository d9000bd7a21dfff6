import * as v from 'valibot';
import { BRIDGE_PROBLEMS } from '../../studio/endpoint/problems.ts';
import { switchArguments } from '../client-phrases.ts';
import { defineFinding } from '../define-finding.ts';

const relayAnswers = defineFinding('relay.answers', () => ({
  details: v.object({}),
  needs: 'nobody',
  en: {
    report: () => ({ summary: 'The relay was started, and Studio answered through it' }),
    explain: () => ({
      title: 'The relay works',
      meaning: 'The relay was started as an agent app would start it, and Studio answered a call through it.',
      action: 'If the agent that you have open still lacks the tools, restart it.',
    }),
  },
  ja: {
    report: () => ({ summary: 'リレーを実際に動かし、Studio からの応答を確認しました' }),
    explain: () => ({
      title: 'リレーは動いています',
      meaning: 'エージェントアプリと同じ方法でリレーを起動し、Studio から返事が届きました。',
      action: '今開いているエージェントにツールが出てこないときは、再起動してください。',
    }),
  },
  zh: {
    report: () => ({ summary: '已实际运行中继，并通过它收到了 Studio 的响应' }),
    explain: () => ({
      title: '中继工作正常',
      meaning: '已按 Agent 应用的方式启动了中继，并通过它得到了 Studio 的回复。',
      action: '如果当前开着的 Agent 里仍然看不到工具，请重启它。',
    }),
  },
}));

const relayNoAnswer = defineFinding('relay.no-answer', () => ({
  details: v.object({ problem: v.picklist(BRIDGE_PROBLEMS) }),
  en: {
    report: (f, w) => ({
      summary: 'Studio is serving, but a call through the relay did not come back',
      remedy: `Make a fresh copy of the relay: ${w.cli(switchArguments(f, 'relay'))}`,
    }),
    explain: () => ({
      title: 'The relay gets no answer',
      meaning: 'The relay was started as an agent app would start it, but it did not run or did not reach Studio.',
      action: 'Set the relay up again. If that does not help, see whether security software blocks it.',
    }),
  },
  ja: {
    report: (f, w) => ({
      summary: 'Studio は接続を受け付けていますが、リレー経由の呼び出しに返事がありません',
      remedy: `リレーのコピーを作り直してください：${w.cli(switchArguments(f, 'relay'))}`,
    }),
    explain: () => ({
      title: 'リレーに応答がありません',
      meaning: 'エージェントアプリと同じ方法でリレーを起動しましたが、動かなかったか、Studio に届きませんでした。',
      action: 'リレーを設定し直してください。直らなければ、セキュリティソフトに止められていないか確認してください。',
    }),
  },
  zh: {
    report: (f, w) => ({
      summary: 'Studio 正在接受连接，但通过中继发出的调用没有得到回复',
      remedy: `请重新生成中继的副本：${w.cli(switchArguments(f, 'relay'))}`,
    }),
    explain: () => ({
      title: '中继得不到响应',
      meaning: '已按 Agent 应用的方式启动了中继，但它没有运行起来，或者连不上 Studio。',
      action: '请重新设置中继。如果无效，请检查是否被安全软件拦截。',
    }),
  },
}));

export const relayProbeFindings = [relayAnswers, relayNoAnswer] as const;
