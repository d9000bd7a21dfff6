import type { Catalog } from '../../model/language.ts';

const en = {
  waiting: (name: string): string => `Waiting for another program to close ${name}...`,
  step: 'Wait a minute and try again. If it lasts, pause syncing or restart the computer',
};

const ja: typeof en = {
  waiting: (name) => `ほかのプログラムが ${name} を閉じるのを待っています...`,
  step: '1 分ほど待ってから、もう一度お試しください。続く場合は、同期を一時停止するか、パソコンを再起動してください',
};

const zh: typeof en = {
  waiting: (name) => `正在等待其他程序关闭 ${name}...`,
  step: '请等一分钟后重试。如果一直如此，请暂停同步或重启电脑',
};

export const heldFileMessages: Catalog<typeof en> = { en, ja, zh };
