import * as v from 'valibot';
import { describeDamage } from '../../messages/changes/damage.ts';
import { heldFileMessages } from '../../messages/changes/held-file.ts';
import { DOWNLOAD_URL } from '../../messages/studio/download.ts';
import { settingsPath } from '../../messages/studio/labels.ts';
import { ACCESS_CAUSES, DAMAGE_CAUSES } from '../../model/damage.ts';
import { text } from '../../model/text-kinds.ts';
import { defineFinding } from '../define-finding.ts';

const studioNotFound = defineFinding('studio.not-found', () => ({
  details: v.object({
    looked: text('folder'),
    reason: v.picklist(['no-profile', 'no-home', 'chosen', 'other-folder']),
    /** True when Studio's executable was found, although its data folder was not. */
    installed: v.optional(v.boolean()),
  }),
  en: {
    report: ({ details: { looked, reason, installed } }) =>
      ({
        'no-profile': {
          summary: `Studio has not been opened on this account: there is no ${looked}`,
          remedy: `${installed ? 'Open NarraLeaf Studio' : `Get NarraLeaf Studio from ${DOWNLOAD_URL} and open it`}, then switch on ${settingsPath('en', 'allowConnect')}`,
        },
        'no-home': {
          summary: `This account has no home folder, so Studio's settings (${looked}) cannot be found`,
          remedy:
            "Run this from the account that you use Studio with, or give Studio's profile folder with --user-data-dir",
        },
        chosen: {
          summary: `The folder given with --user-data-dir does not exist: ${looked}`,
          remedy: "Correct the path, or leave the option out to use Studio's usual profile",
        },
        'other-folder': {
          summary: `The folder given with --user-data-dir is not a Studio profile: ${looked}`,
          remedy: "Correct the path, or leave the option out to use Studio's usual profile",
        },
      })[reason],
    explain: () => ({
      title: "Studio's profile was not found",
      meaning:
        'The folder in which Studio keeps its settings is not there. Studio has never been opened under this account.',
      action: `Open Studio once. If it is not installed, get it from ${DOWNLOAD_URL} first. If its profile is elsewhere, name it with --user-data-dir.`,
    }),
  },
  ja: {
    report: ({ details: { looked, reason, installed } }) =>
      ({
        'no-profile': {
          summary: `このアカウントでは、まだ Studio を起動したことがないようです（${looked} がありません）`,
          remedy: `NarraLeaf Studio を${installed ? '' : ` ${DOWNLOAD_URL} から入手して`}起動し、「${settingsPath('ja', 'allowConnect')}」をオンにしてください`,
        },
        'no-home': {
          summary: `このアカウントにはホームフォルダーがないため、${looked} も見つかりません`,
          remedy:
            'ふだん Studio を使っているアカウントで実行するか、--user-data-dir で Studio のプロファイルを指定してください',
        },
        chosen: {
          summary: `--user-data-dir で指定したフォルダーがありません：${looked}`,
          remedy: 'パスを直してください。この指定を外すと、通常のプロファイルを調べます',
        },
        'other-folder': {
          summary: `--user-data-dir で指定したフォルダーは、Studio のプロファイルではありません：${looked}`,
          remedy: 'パスを直してください。この指定を外すと、通常のプロファイルを調べます',
        },
      })[reason],
    explain: () => ({
      title: 'Studio のプロファイルが見つかりません',
      meaning:
        'Studio が設定を保存するフォルダーがありません。このアカウントでは、まだ Studio が開かれていないようです。',
      action: `Studio を一度開いてください。まだインストールしていなければ ${DOWNLOAD_URL} から入手できます。プロファイルが別の場所にある場合は --user-data-dir で指定します。`,
    }),
  },
  zh: {
    report: ({ details: { looked, reason, installed } }) =>
      ({
        'no-profile': {
          summary: `这个账户还没有打开过 Studio（找不到 ${looked}）`,
          remedy: `请${installed ? '' : `从 ${DOWNLOAD_URL} 下载安装并`}打开 NarraLeaf Studio，然后开启“${settingsPath('zh', 'allowConnect')}”`,
        },
        'no-home': {
          summary: `这个账户没有主文件夹，因此也找不到 ${looked}`,
          remedy: '请用平时使用 Studio 的账户运行，或用 --user-data-dir 指定 Studio 的用户数据文件夹',
        },
        chosen: {
          summary: `--user-data-dir 指定的文件夹不存在：${looked}`,
          remedy: '请更正路径；去掉这个选项则会检查默认的用户数据文件夹',
        },
        'other-folder': {
          summary: `--user-data-dir 指定的文件夹不是 Studio 的用户数据文件夹：${looked}`,
          remedy: '请更正路径；去掉这个选项则会检查默认的用户数据文件夹',
        },
      })[reason],
    explain: () => ({
      title: '找不到 Studio 的用户数据文件夹',
      meaning: 'Studio 保存设置的文件夹不存在，这个账户可能还没有打开过 Studio。',
      action: `请打开一次 Studio。如果还没有安装，可以从 ${DOWNLOAD_URL} 下载。如果用户数据文件夹在别处，请用 --user-data-dir 指定。`,
    }),
  },
}));

const studioSettingsUnreadable = defineFinding('studio.settings-unreadable', () => ({
  details: v.object({
    cause: v.picklist(DAMAGE_CAUSES),
    line: v.optional(v.number()),
    column: v.optional(v.number()),
    encoding: v.optional(text('term')),
    running: v.picklist(['yes', 'no', 'unknown']),
  }),
  en: {
    report: ({ file, fixable, details }, { cli }) => {
      const summary = `Studio cannot read ${file}: ${describeDamage('en', details)}. Its next start would switch agent access off and replace the token`;
      if (details.cause === 'not-a-file') return { summary, remedy: 'Move it out of the way, then open Studio' };
      if (fixable) return { summary, remedy: `Before you open Studio: ${cli('doctor --fix')}` };
      const toggle = `switch ${settingsPath('en', 'allowConnect')} off and on, so that it saves the file afresh`;
      const correct = `Correct the file before you open Studio. Or open Studio, switch agent access on again and run ${cli('doctor --fix')}`;
      const remedy = {
        yes: `Do not quit Studio yet: ${toggle}`,
        no: correct,
        unknown: `If Studio is open, ${toggle}\n${correct}`,
      };
      return { summary, remedy: remedy[details.running] };
    },
    explain: (cli) => ({
      title: "Studio's agent settings are damaged",
      meaning:
        'Studio cannot read agent-mcp.json. At its next start it would reset those settings and make a new token.',
      action: `Quit Studio fully, then run ${cli('doctor --fix')} before you open it again.`,
    }),
  },
  ja: {
    report: ({ file, fixable, details }, { cli }) => {
      const summary = `Studio が ${file} を読み込めません：${describeDamage('ja', details)}。このまま起動し直すと、エージェント連携がオフに戻り、トークンも作り直されます`;
      if (details.cause === 'not-a-file') return { summary, remedy: '別の場所へ移してから、Studio を起動してください' };
      if (fixable) return { summary, remedy: `Studio を起動する前に実行してください：${cli('doctor --fix')}` };
      const toggle = `「${settingsPath('ja', 'allowConnect')}」をオフにしてからオンに戻してください。ファイルが保存し直されます`;
      const correct = `Studio を起動する前にファイルを直してください。直せないときは、起動してエージェント連携をオンにし直してから実行してください：${cli('doctor --fix')}`;
      const remedy = {
        yes: `Studio を終了せずに、${toggle}`,
        no: correct,
        unknown: `Studio が起動中なら、${toggle}\n${correct}`,
      };
      return { summary, remedy: remedy[details.running] };
    },
    explain: (cli) => ({
      title: 'Studio のエージェント連携の設定が壊れています',
      meaning: 'Studio は agent-mcp.json を読めません。次に起動すると、この設定を初期化してトークンも作り直します。',
      action: `Studio を完全に終了し、開き直す前に ${cli('doctor --fix')} を実行してください。`,
    }),
  },
  zh: {
    report: ({ file, fixable, details }, { cli }) => {
      const summary = `Studio 无法读取 ${file}：${describeDamage('zh', details)}。下次启动时，Agent 接入会被关闭，令牌也会被更换`;
      if (details.cause === 'not-a-file') return { summary, remedy: '请先把它移到别处，再打开 Studio' };
      if (fixable) return { summary, remedy: `请在打开 Studio 之前运行：${cli('doctor --fix')}` };
      const toggle = `把“${settingsPath('zh', 'allowConnect')}”关闭再开启，它就会重新保存这个文件`;
      const correct = `请在打开 Studio 之前改正这个文件。也可以直接打开 Studio，重新开启 Agent 接入，再运行：${cli('doctor --fix')}`;
      const remedy = {
        yes: `先不要退出 Studio，${toggle}`,
        no: correct,
        unknown: `如果 Studio 正开着，${toggle}\n${correct}`,
      };
      return { summary, remedy: remedy[details.running] };
    },
    explain: (cli) => ({
      title: 'Studio 的 Agent 接入设置已损坏',
      meaning: 'Studio 读不了 agent-mcp.json，下次启动时会重置这些设置并生成新令牌。',
      action: `请彻底退出 Studio，在重新打开之前运行 ${cli('doctor --fix')}。`,
    }),
  },
}));

const studioSettingsInaccessible = defineFinding('studio.settings-inaccessible', () => ({
  details: v.object({ cause: v.picklist(ACCESS_CAUSES) }),
  en: {
    report: ({ file, details }) => ({
      summary: `Studio was not checked, because ${file} could not be read: ${describeDamage('en', details)}`,
      remedy:
        details.cause === 'held'
          ? heldFileMessages.en.step
          : details.cause === 'permission'
            ? 'Run this in an ordinary terminal, from the account that you use Studio with. If you did, give that account access to the file'
            : 'Quit Studio, move the file out of the way, then open Studio and switch agent access on again',
    }),
    explain: () => ({
      title: "Studio's agent settings could not be opened",
      meaning: 'The file agent-mcp.json is there, but this tool could not read it.',
      action: 'Run this tool under the account that uses Studio, and outside any sandbox.',
    }),
  },
  ja: {
    report: ({ file, details }) => ({
      summary: `${file} を読めないため、Studio は確認できませんでした：${describeDamage('ja', details)}`,
      remedy:
        details.cause === 'held'
          ? heldFileMessages.ja.step
          : details.cause === 'permission'
            ? 'ふだん Studio を使っているアカウントで、通常のターミナルから実行してください。それでも同じなら、このファイルのアクセス権を確認してください'
            : 'Studio を終了してファイルを別の場所へ移し、起動し直してエージェント連携をオンにしてください',
    }),
    explain: () => ({
      title: 'Studio のエージェント連携の設定を開けませんでした',
      meaning: 'agent-mcp.json はありますが、このツールからは読めませんでした。',
      action: 'Studio を使っているアカウントで、サンドボックスの外からこのツールを実行してください。',
    }),
  },
  zh: {
    report: ({ file, details }) => ({
      summary: `无法读取 ${file}，因此没有检查 Studio：${describeDamage('zh', details)}`,
      remedy:
        details.cause === 'held'
          ? heldFileMessages.zh.step
          : details.cause === 'permission'
            ? '请用平时使用 Studio 的账户，在普通终端里运行。如果仍然如此，请检查这个文件的访问权限'
            : '请退出 Studio，把这个文件移到别处，再打开 Studio 并重新开启 Agent 接入',
    }),
    explain: () => ({
      title: '打不开 Studio 的 Agent 接入设置',
      meaning: 'agent-mcp.json 存在，但本工具无法读取。',
      action: '请用平时使用 Studio 的账户，在沙盒之外运行本工具。',
    }),
  },
}));

export const profileFindings = [studioNotFound, studioSettingsUnreadable, studioSettingsInaccessible] as const;
