import type { Catalog } from '../../model/language.ts';
import { skillButton } from '../studio/labels.ts';

const en = {
  present: (client: string, folder: string) => `${client} already has the skill: ${folder}`,
  askReplace: (folder: string) =>
    `The skill in ${folder} differs from Studio's: it is from another version, or was edited. Replace it? A backup is kept.`,
  differs: (folder: string) => `The skill in ${folder} differs from Studio's, and was left as it is.`,
  link: (path: string) =>
    `${path} is a link, so nothing was copied through it. Update the skill with the tool that made the link, or remove the link and try again.`,
  noSource: `No copy of the skill was found on this computer. In Studio: ${skillButton('en', 'installSkill')}\nIf your app is not in that list, pick another, and then run this again.`,
  upload: (client: string) =>
    `${client} takes the skill as a zip. In Studio: ${skillButton('en', 'saveSkill')}\nThen upload narraleaf-make-game.zip in ${client}, under Settings → Capabilities → Skills.`,
  noFolder: (client: string) =>
    `No folder is known from which ${client} reads skills at this scope. Its agent can ask Studio for the same guide, with agent_guide.`,
};

const ja: typeof en = {
  present: (client, folder) => `${client} にはすでにスキルが入っています：${folder}`,
  askReplace: (folder) =>
    `${folder} のスキルは Studio のものと違います（別のバージョンか、書き換えられています）。置き換えますか？ バックアップは残します。`,
  differs: (folder) => `${folder} のスキルは Studio のものと違いますが、そのままにしました。`,
  link: (path) =>
    `${path} はリンクなので、コピーしていません。リンクを作ったツールでスキルを更新するか、リンクを削除してからもう一度お試しください。`,
  noSource: `このパソコンにはコピー元のスキルが見つかりません。Studio で：${skillButton('ja', 'installSkill')}\nお使いのアプリが一覧にないときは、別のアプリを選んでインストールしてから、もう一度実行してください。`,
  upload: (client) =>
    `${client} 用のスキルは、Studio の「${skillButton('ja', 'saveSkill')}」で保存できます。\n保存したら、${client} の「設定 → 機能 → スキル」で narraleaf-make-game.zip をアップロードしてください。`,
  noFolder: (client) =>
    `${client} がこの範囲でスキルを読み込むフォルダーは分かっていません。エージェントは agent_guide で同じガイドを Studio から読めます。`,
};

const zh: typeof en = {
  present: (client, folder) => `${client} 已经有这个 Skill：${folder}`,
  askReplace: (folder) =>
    `${folder} 中的 Skill 与 Studio 自带的不同（来自其他版本，或被修改过）。要替换吗？会保留备份。`,
  differs: (folder) => `${folder} 中的 Skill 与 Studio 自带的不同，已保持原样。`,
  link: (path) => `${path} 是链接，因此没有复制。请用创建该链接的工具更新 Skill，或删除链接后重试。`,
  noSource: `这台电脑上找不到可供复制的 Skill。请在 Studio 中：${skillButton('zh', 'installSkill')}\n如果列表中没有你的应用，请先为其他应用安装，然后重新运行。`,
  upload: (client) =>
    `${client} 需要以 zip 文件上传 Skill。请在 Studio 中：${skillButton('zh', 'saveSkill')}\n然后在 ${client} 的“设置 → 功能 → Skills”中上传 narraleaf-make-game.zip。`,
  noFolder: (client) =>
    `尚不清楚 ${client} 在这个范围内从哪个文件夹读取 Skill。Agent 可以通过 agent_guide 向 Studio 索取同一份指南。`,
};

export const skillMessages: Catalog<typeof en> = { en, ja, zh };
