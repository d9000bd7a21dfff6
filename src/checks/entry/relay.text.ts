import * as v from 'valibot';
import { text } from '../../model/text-kinds.ts';
import { en, ja, zh } from '../client-phrases.ts';
import { commonSteps } from '../common-steps.ts';
import { defineFinding } from '../define-finding.ts';
import { defineEntryFault } from './define-fault.ts';

const relayCannotStart = defineEntryFault('relay.cannot-start', () => ({
  details: v.object({
    problem: v.picklist(['missing', 'damaged', 'not-executable', 'options']),
    command: text('file'),
  }),
  en: {
    report: (f, w) => ({
      summary: {
        missing: `${f.file} starts the relay with ${f.details.command}, which is not there`,
        damaged: `The relay's copy is damaged: ${f.details.command}`,
        'not-executable': `${f.file} starts the relay with ${f.details.command}, which is not marked as executable`,
        options: `${f.file} gives the relay an option that it does not take`,
      }[f.details.problem],
      remedy: en.setupAdvice(f, w),
    }),
    explain: (cli) => ({
      title: 'The agent app cannot start the relay',
      meaning:
        "The relay's copy, or the Node.js that runs it, was deleted or changed, as an update of Node.js can do; or the entry has a mistyped option.",
      action: commonSteps.en.repair(cli),
    }),
  },
  ja: {
    report: (f, w) => ({
      summary: {
        missing: `${f.file} がリレーの起動に使う ${f.details.command} がありません`,
        damaged: `リレーのコピーが壊れています：${f.details.command}`,
        'not-executable': `${f.file} がリレーの起動に使う ${f.details.command} に実行権限がありません`,
        options: `${f.file} に、リレーが受け付けないオプションがあります`,
      }[f.details.problem],
      remedy: ja.setupAdvice(f, w),
    }),
    explain: (cli) => ({
      title: 'エージェントアプリがリレーを起動できません',
      meaning:
        'リレーのコピーか、それを動かす Node.js が削除または変更された（Node.js の更新で起こることがあります）か、接続設定のオプションに誤りがあります。',
      action: commonSteps.ja.repair(cli),
    }),
  },
  zh: {
    report: (f, w) => ({
      summary: {
        missing: `${f.file} 用来启动中继的 ${f.details.command} 不存在`,
        damaged: `中继的副本已损坏：${f.details.command}`,
        'not-executable': `${f.file} 用来启动中继的 ${f.details.command} 没有执行权限`,
        options: `${f.file} 中有中继不接受的选项`,
      }[f.details.problem],
      remedy: zh.setupAdvice(f, w),
    }),
    explain: (cli) => ({
      title: 'Agent 应用无法启动中继',
      meaning: '中继的副本或运行它的 Node.js 被删除或改动了（更新 Node.js 时可能发生），或者连接配置里的选项写错了。',
      action: commonSteps.zh.repair(cli),
    }),
  },
}));

const relayOutdated = defineFinding('relay.outdated', () => ({
  details: v.object({}),
  en: {
    report: (f, w) => ({ summary: `${f.file} starts an older version of the relay`, remedy: en.fixAdvice(f, w) }),
    explain: (cli) => ({
      title: 'The relay is out of date',
      meaning: 'The agent app starts a copy of this program, which was made by an earlier version. It still works.',
      action: `Run ${cli('doctor --fix')} to renew the copy. The agent app uses the new one from its next start.`,
    }),
  },
  ja: {
    report: (f, w) => ({ summary: `${f.file} は古いバージョンのリレーを起動します`, remedy: ja.fixAdvice(f, w) }),
    explain: (cli) => ({
      title: 'リレーが古くなっています',
      meaning:
        'エージェントアプリが起動するのはこのプログラムのコピーで、以前のバージョンのままです。今のままでも動きます。',
      action: `${cli('doctor --fix')} を実行すると、コピーが新しくなります。エージェントアプリは次回の起動から新しいコピーを使います。`,
    }),
  },
  zh: {
    report: (f, w) => ({ summary: `${f.file} 启动的是旧版本的中继`, remedy: zh.fixAdvice(f, w) }),
    explain: (cli) => ({
      title: '中继版本过旧',
      meaning: 'Agent 应用启动的是本程序的一份副本，它来自较早的版本，目前仍可使用。',
      action: `请运行 ${cli('doctor --fix')} 更新副本。Agent 应用下次启动时会使用新的副本。`,
    }),
  },
}));

const relayOtherProfile = defineFinding('relay.other-profile', () => ({
  details: v.object({}),
  en: {
    report: (f, w) => ({ summary: `The relay in ${f.file} reads another Studio profile`, remedy: en.fixAdvice(f, w) }),
    explain: (cli) => ({
      title: 'The relay reads another Studio profile',
      meaning:
        'The relay takes the port and token from the profile that --user-data-dir names in its entry, or else from the usual one.',
      action: commonSteps.en.repair(cli),
    }),
  },
  ja: {
    report: (f, w) => ({
      summary: `${f.file} のリレーは、Studio の別のプロファイルを読みます`,
      remedy: ja.fixAdvice(f, w),
    }),
    explain: (cli) => ({
      title: 'リレーが Studio の別のプロファイルを読んでいます',
      meaning:
        'リレーは、接続設定の --user-data-dir で指定されたプロファイル（指定がなければ通常のもの）からポートとトークンを読みます。',
      action: commonSteps.ja.repair(cli),
    }),
  },
  zh: {
    report: (f, w) => ({
      summary: `${f.file} 中的中继读取的是 Studio 的另一个用户数据文件夹`,
      remedy: zh.fixAdvice(f, w),
    }),
    explain: (cli) => ({
      title: '中继读取了另一个用户数据文件夹',
      meaning: '中继从连接配置里 --user-data-dir 指定的文件夹读取端口和令牌；没有指定时则读取默认的文件夹。',
      action: commonSteps.zh.repair(cli),
    }),
  },
}));

export const relayFaults = [relayCannotStart, relayOutdated, relayOtherProfile] as const;
