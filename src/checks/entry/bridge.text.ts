import * as v from 'valibot';
import { COMMAND_PROBLEMS } from '../../clients/resolving/launch.ts';
import { text } from '../../model/text-kinds.ts';
import { en, ja, zh } from '../client-phrases.ts';
import { commonSteps } from '../common-steps.ts';
import { defineFinding } from '../define-finding.ts';
import { defineEntryFault } from './define-fault.ts';

const bridgeExecutableMissing = defineEntryFault('bridge.executable-missing', () => ({
  details: v.object({
    problem: v.picklist(COMMAND_PROBLEMS),
    command: text('file'),
  }),
  en: {
    report: (f, w) => ({
      summary: {
        missing: `${f.file} starts ${f.details.command}, but no program is there`,
        'command-line': `The command in ${f.file} has quotation marks or options in it, where only the program's path belongs`,
        'not-on-path': `${f.file} starts ${f.details.command}, which is not installed or not on PATH`,
        'not-executable': `${f.file} starts ${f.details.command}, which is not marked as executable`,
        temporary: `${f.file} starts Studio from a temporary place that will not last: ${f.details.command}`,
        backslashes: `The path ${f.details.command} in ${f.file} is misread, because each backslash must be written twice there`,
      }[f.details.problem],
      remedy: en.setupAdvice(f, w),
    }),
    explain: (cli) => ({
      title: "The agent app cannot start Studio's bridge",
      meaning:
        'The entry names a program that is missing or may not be run. Studio was moved or reinstalled, the path is a temporary one, or its backslashes were not written twice.',
      action: commonSteps.en.repair(cli),
    }),
  },
  ja: {
    report: (f, w) => ({
      summary: {
        missing: `${f.file} は ${f.details.command} を起動しますが、そこにプログラムがありません`,
        'command-line': `${f.file} の command に引用符やオプションが入っています。ここにはプログラムのパスだけを書きます`,
        'not-on-path': `${f.file} は ${f.details.command} を起動しますが、インストールされていないか、PATH にありません`,
        'not-executable': `${f.file} は ${f.details.command} を起動しますが、実行権限がありません`,
        temporary: `${f.file} は、いずれ消える一時的な場所から Studio を起動します：${f.details.command}`,
        backslashes: `${f.file} のパス ${f.details.command} が正しく読まれません。ここでは \\（¥）を 2 つ重ねて書く必要があります`,
      }[f.details.problem],
      remedy: ja.setupAdvice(f, w),
    }),
    explain: (cli) => ({
      title: 'エージェントアプリが Studio のブリッジを起動できません',
      meaning:
        '接続設定に書かれたプログラムがないか、実行できません。Studio を移動または再インストールした、パスが一時的なものである、バックスラッシュ（円記号）を 2 つ重ねていない、などが原因です。',
      action: commonSteps.ja.repair(cli),
    }),
  },
  zh: {
    report: (f, w) => ({
      summary: {
        missing: `${f.file} 要启动 ${f.details.command}，但那里没有程序`,
        'command-line': `${f.file} 的 command 里带有引号或选项，这里只能写程序的路径`,
        'not-on-path': `${f.file} 要启动 ${f.details.command}，但它没有安装，或不在 PATH 中`,
        'not-executable': `${f.file} 要启动 ${f.details.command}，但它没有执行权限`,
        temporary: `${f.file} 从一个随时会消失的临时位置启动 Studio：${f.details.command}`,
        backslashes: `${f.file} 中的路径 ${f.details.command} 会被读错，这里的每个反斜杠都要写两遍`,
      }[f.details.problem],
      remedy: zh.setupAdvice(f, w),
    }),
    explain: (cli) => ({
      title: 'Agent 应用无法启动 Studio 的桥接程序',
      meaning: '连接配置里写的程序不存在或无法运行：Studio 被移动或重装过、那是一个临时路径，或者反斜杠没有写两遍。',
      action: commonSteps.zh.repair(cli),
    }),
  },
}));

const bridgeUserDataDir = defineFinding('bridge.user-data-dir', () => ({
  details: v.object({
    problem: v.picklist(['present', 'other-profile', 'absent']),
    found: v.optional(text('folder')),
  }),
  en: {
    report: (f, w) => ({
      summary: {
        present: `${f.file} gives the bridge --user-data-dir, so it cannot open Studio for you`,
        'other-profile': `${f.file} points the bridge at another Studio profile: ${f.details.found}`,
        absent: `The bridge in ${f.file} reads Studio's usual profile, not the one that you named`,
      }[f.details.problem],
      remedy: f.fixable ? en.fixAdvice(f, w) : 'Open Studio yourself before you use the agent',
    }),
    explain: (cli) => ({
      title: 'The bridge cannot open Studio, or reads another profile',
      meaning:
        'With --user-data-dir in its entry, the bridge only looks for a Studio that already runs on that profile. Without it, the bridge reads the usual profile.',
      action: `Open Studio yourself before the agent app, or have ${cli('doctor --fix')} correct the option.`,
    }),
  },
  ja: {
    report: (f, w) => ({
      summary: {
        present: `${f.file} のブリッジに --user-data-dir が付いているため、Studio を自動で起動できません`,
        'other-profile': `${f.file} のブリッジが、Studio の別のプロファイルを指しています：${f.details.found}`,
        absent: `${f.file} のブリッジは、指定されたプロファイルではなく、通常のプロファイルを読みます`,
      }[f.details.problem],
      remedy: f.fixable ? ja.fixAdvice(f, w) : 'エージェントを使う前に、Studio を起動しておいてください',
    }),
    explain: (cli) => ({
      title: 'ブリッジが Studio を起動できないか、別のプロファイルを読んでいます',
      meaning:
        '接続設定に --user-data-dir があると、ブリッジはそのプロファイルで起動済みの Studio を探すだけになります。付いていなければ、通常のプロファイルを読みます。',
      action: `エージェントアプリより先に Studio を開くか、${cli('doctor --fix')} でこのオプションを直してください。`,
    }),
  },
  zh: {
    report: (f, w) => ({
      summary: {
        present: `${f.file} 给桥接程序加了 --user-data-dir，所以它无法自动打开 Studio`,
        'other-profile': `${f.file} 中的桥接程序指向 Studio 的另一个用户数据文件夹：${f.details.found}`,
        absent: `${f.file} 中的桥接程序读取的是默认的用户数据文件夹，而不是你指定的那个`,
      }[f.details.problem],
      remedy: f.fixable ? zh.fixAdvice(f, w) : '使用 Agent 之前，请先手动打开 Studio',
    }),
    explain: (cli) => ({
      title: '桥接程序无法打开 Studio，或读取了另一个用户数据文件夹',
      meaning:
        '连接配置里带有 --user-data-dir 时，桥接程序只会寻找已经用该用户数据文件夹运行的 Studio；不带时则读取默认的用户数据文件夹。',
      action: `请先打开 Studio 再用 Agent 应用，或用 ${cli('doctor --fix')} 更正这个选项。`,
    }),
  },
}));

export const bridgeFindings = [bridgeExecutableMissing, bridgeUserDataDir] as const;
