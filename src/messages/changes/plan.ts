import type { Catalog } from '../../model/language.ts';
import { plural } from '../plural.ts';

const en = {
  deleted: (file: string) => `Deleted ${file}`,
  replaced: '(a new value)',
  skill: {
    copy: (count: number) => `Copy Studio's game-making skill here (${plural(count, 'file')})`,
    restore: (count: number) => `Put the earlier skill back (${plural(count, 'file')})`,
    delete: (count: number) => `Delete the skill that was copied here (${plural(count, 'file')})`,
  },
  relay: {
    copy: 'Put the relay here, the program that passes calls from the agent app to Studio',
    restore: 'Put the earlier relay back',
    delete: 'Delete the relay that was copied here',
  },
  many: (count: number): string => `Preparing changes to ${count} entries. This can take a little while.`,
};

const ja: typeof en = {
  deleted: (file) => `${file} を削除しました`,
  replaced: '（新しい値）',
  skill: {
    copy: (count) => `Studio のゲーム制作スキルをここにコピーします（${count} ファイル）`,
    restore: (count) => `以前のスキルに戻します（${count} ファイル）`,
    delete: (count) => `ここにコピーしたスキルを削除します（${count} ファイル）`,
  },
  relay: {
    copy: 'リレー（エージェントアプリと Studio の間を取り次ぐプログラム）をここに置きます',
    restore: '以前のリレーに戻します',
    delete: 'ここにコピーしたリレーを削除します',
  },
  many: (count) => `${count} 件の設定の変更を準備しています。少し時間がかかることがあります。`,
};

const zh: typeof en = {
  deleted: (file) => `已删除 ${file}`,
  replaced: '（新的值）',
  skill: {
    copy: (count) => `把 Studio 的游戏制作 Skill 复制到这里（${count} 个文件）`,
    restore: (count) => `恢复原来的 Skill（${count} 个文件）`,
    delete: (count) => `删除复制到这里的 Skill（${count} 个文件）`,
  },
  relay: {
    copy: '把中继（在 Agent 应用和 Studio 之间转发调用的程序）放到这里',
    restore: '恢复原来的中继',
    delete: '删除复制到这里的中继',
  },
  many: (count) => `正在准备修改 ${count} 个条目，可能需要一点时间。`,
};

export const planMessages: Catalog<typeof en> = { en, ja, zh };
