import type { Catalog } from '../../model/language.ts';

const en = {
  trying: 'Checking that the helper for the connection starts. This may take a moment',
  problems: {
    'not-written': (folder: string) =>
      `The relay could not be copied to ${folder}. Check that the disk has room, and that you may write to that folder.`,
    held: (folder: string) =>
      `The relay could not be started, because another program, probably a virus scanner, is keeping its file in ${folder} open. Wait a minute and try again.`,
    blocked: (folder: string) =>
      `This computer does not let the relay start from ${folder}. Allow it in your security software, or ask whoever manages the computer.`,
    'no-answer': (folder: string) =>
      `The relay was started from ${folder}, but did not answer. If your security software stopped it, allow it there.`,
  },
};

const ja: typeof en = {
  trying: '接続用の補助プログラムが動くか確認しています（少し時間がかかることがあります）',
  problems: {
    'not-written': (folder) =>
      `リレーを ${folder} にコピーできませんでした。ディスクの空き容量と、このフォルダーに書き込めるかどうかを確認してください。`,
    held: (folder) =>
      `ウイルス対策ソフトなどが ${folder} のファイルを開いたままにしているため、リレーを起動できませんでした。1 分ほど待ってから、もう一度お試しください。`,
    blocked: (folder) =>
      `このパソコンでは ${folder} からリレーを起動できません。セキュリティソフトで許可するか、パソコンの管理者に相談してください。`,
    'no-answer': (folder) =>
      `${folder} からリレーを起動しましたが、応答がありませんでした。セキュリティソフトに止められている場合は、許可してください。`,
  },
};

const zh: typeof en = {
  trying: '正在确认连接用的辅助程序能否运行（可能要等一会儿）',
  problems: {
    'not-written': (folder) => `无法把中继复制到 ${folder}。请确认磁盘还有空间，并且你有权写入该文件夹。`,
    held: (folder) => `${folder} 里的文件正被其他程序（多半是杀毒软件）占用，所以无法启动中继。请等一分钟后重试。`,
    blocked: (folder) => `这台电脑不允许从 ${folder} 启动中继。请在安全软件中放行，或者联系电脑的管理员。`,
    'no-answer': (folder) => `已从 ${folder} 启动中继，但它没有响应。如果是被安全软件拦截了，请将其放行。`,
  },
};

export const relayCopyMessages: Catalog<typeof en> = { en, ja, zh };
