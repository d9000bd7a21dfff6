import type { Catalog } from '../../model/language.ts';

const en = {
  yes: 'Yes',
  no: 'No',
  chooseKeys: 'Arrow keys to move, Enter to choose',
  pickKeys: 'Arrow keys to move, Space to tick, Enter to go on',
  typeNumber: 'Type a number, then Enter',
  typeNumbers: 'Type numbers with spaces between them, then Enter',
  skipKey: '(Press Enter to skip this step.)',
  escapeKey: '(This goes on by itself once that is done. Esc skips it.)',
  goOn: '(Press Enter to go on.)',
  details: 'Show the details',
  waiting: 'Waiting...',
};

const ja: typeof en = {
  yes: 'はい',
  no: 'いいえ',
  chooseKeys: '↑↓ キーで選び、Enter で決定します',
  pickKeys: '↑↓ キーで移動、スペースでチェック、Enter で決定します',
  typeNumber: '番号を入力して Enter を押してください',
  typeNumbers: '番号をスペースで区切って入力し、Enter を押してください',
  skipKey: '（この手順を飛ばすには Enter を押してください）',
  escapeKey: '（終わると自動で次に進みます。飛ばすときは Esc キー）',
  goOn: '（Enter で次に進みます）',
  details: '詳しい情報を見る',
  waiting: '待機中...',
};

const zh: typeof en = {
  yes: '是',
  no: '否',
  chooseKeys: '用 ↑↓ 键选择，按 Enter 确认',
  pickKeys: '用 ↑↓ 键移动，按空格勾选，按 Enter 确认',
  typeNumber: '请输入编号，然后按 Enter',
  typeNumbers: '请输入编号（用空格分隔），然后按 Enter',
  skipKey: '（按 Enter 可跳过此步骤）',
  escapeKey: '（完成后会自动继续。按 Esc 可跳过）',
  goOn: '（按 Enter 继续）',
  details: '查看详细信息',
  waiting: '等待中...',
};

export const promptMessages: Catalog<typeof en> = { en, ja, zh };
