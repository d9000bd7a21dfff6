import type { Catalog } from '../../model/language.ts';

const en = {
  problems: {
    'not-written': (folder: string) =>
      `The relay could not be copied to ${folder}. Check that the disk has room, and that you may write to that folder.`,
    blocked: (folder: string) =>
      `This computer does not let the relay start from ${folder}. Allow it in your security software, or ask whoever manages the computer.`,
    'no-answer': (folder: string) =>
      `The relay was started from ${folder}, but did not answer. If your security software stopped it, allow it there.`,
  },
};

const ja: typeof en = {
  problems: {
    'not-written': (folder) =>
      `リレーを ${folder} にコピーできませんでした。ディスクの空き容量と、このフォルダーに書き込めるかどうかを確認してください。`,
    blocked: (folder) =>
      `このパソコンでは ${folder} からリレーを起動できません。セキュリティソフトで許可するか、パソコンの管理者に相談してください。`,
    'no-answer': (folder) =>
      `${folder} からリレーを起動しましたが、応答がありませんでした。セキュリティソフトに止められている場合は、許可してください。`,
  },
};

const zh: typeof en = {
  problems: {
    'not-written': (folder) => `无法把中继复制到 ${folder}。请确认磁盘还有空间，并且你有权写入该文件夹。`,
    blocked: (folder) => `这台电脑不允许从 ${folder} 启动中继。请在安全软件中放行，或者联系电脑的管理员。`,
    'no-answer': (folder) => `已从 ${folder} 启动中继，但它没有响应。如果是被安全软件拦截了，请将其放行。`,
  },
};

export const relayCopyMessages: Catalog<typeof en> = { en, ja, zh };
