import * as v from 'valibot';
import { skillButton } from '../../messages/studio/labels.ts';
import { defineFinding, type MaskedFinding, type TextHelpers } from '../define-finding.ts';

const command = ({ clients = [] }: MaskedFinding<unknown>, { cli }: TextHelpers): string =>
  cli(`setup ${clients.join(' ')} --skills`);

const clientSkillMissing = defineFinding('client.skill-missing', () => ({
  /** `canCopy` is true when Studio's skill files were found on this computer, so that `setup` can install them. */
  details: v.object({ canCopy: v.boolean() }),
  en: {
    report: (f, w) => ({
      summary: "Studio's game-making skill is not installed (optional)",
      remedy: f.details.canCopy ? command(f, w) : `In Studio: ${skillButton('en', 'installSkill')}`,
    }),
    explain: (cli) => ({
      title: "Studio's skill is not installed for this agent app",
      meaning:
        'The skill teaches the agent how to make a game in Studio. The agent works without it, and can ask Studio for the same guide.',
      action: `Run ${cli('setup --skills')}, or in Studio: ${skillButton('en', 'installSkill')}`,
    }),
  },
  ja: {
    report: (f, w) => ({
      summary: 'Studio のゲーム制作スキルが入っていません（任意）',
      remedy: f.details.canCopy ? command(f, w) : `Studio で：${skillButton('ja', 'installSkill')}`,
    }),
    explain: (cli) => ({
      title: 'このエージェントアプリに Studio のスキルが入っていません',
      meaning:
        'スキルは、Studio でのゲームの作り方をエージェントに教えるものです。なくても動作し、同じガイドを Studio から読むこともできます。',
      action: `${cli('setup --skills')} を実行するか、Studio で「${skillButton('ja', 'installSkill')}」を押してください。`,
    }),
  },
  zh: {
    report: (f, w) => ({
      summary: '尚未安装 Studio 的游戏制作 Skill（可选）',
      remedy: f.details.canCopy ? command(f, w) : `在 Studio 中：${skillButton('zh', 'installSkill')}`,
    }),
    explain: (cli) => ({
      title: '这个 Agent 应用还没有安装 Studio 的 Skill',
      meaning: 'Skill 用来教 Agent 如何在 Studio 中制作游戏。没有它 Agent 也能工作，并且可以向 Studio 索取同一份指南。',
      action: `请运行 ${cli('setup --skills')}，或在 Studio 中点击“${skillButton('zh', 'installSkill')}”。`,
    }),
  },
}));

const clientSkillStale = defineFinding('client.skill-stale', () => ({
  details: v.object({}),
  en: {
    report: (f, w) => ({
      summary: `The skill in ${f.file} differs from this Studio's`,
      remedy: `Unless you changed it on purpose: ${command(f, w)}`,
    }),
    explain: (cli) => ({
      title: "The installed skill differs from Studio's",
      meaning:
        'It came from another version of Studio, or someone edited it. A skill has no version, and Studio never updates it by itself.',
      action: `To replace it with Studio's, run ${cli('setup --skills')}. It asks first, and keeps a backup.`,
    }),
  },
  ja: {
    report: (f, w) => ({
      summary: `${f.file} のスキルは、今の Studio のものと内容が違います`,
      remedy: `ご自分で書き換えたのでなければ：${command(f, w)}`,
    }),
    explain: (cli) => ({
      title: '入っているスキルが Studio のものと違います',
      meaning:
        '別のバージョンの Studio から入れたか、書き換えられています。スキルにはバージョン番号がなく、Studio が自動で更新することもありません。',
      action: `Studio のものに置き換えるには ${cli('setup --skills')} を実行してください。先に確認し、バックアップも残します。`,
    }),
  },
  zh: {
    report: (f, w) => ({
      summary: `${f.file} 中的 Skill 与当前 Studio 自带的不同`,
      remedy: `如果不是你有意修改的：${command(f, w)}`,
    }),
    explain: (cli) => ({
      title: '已安装的 Skill 与 Studio 自带的不同',
      meaning: '它来自另一个版本的 Studio，或者被人修改过。Skill 没有版本号，Studio 也不会自动更新它。',
      action: `要换成 Studio 自带的，请运行 ${cli('setup --skills')}。它会先询问，并保留备份。`,
    }),
  },
}));

export const skillFindings = [clientSkillMissing, clientSkillStale] as const;
