import type { Catalog } from '../../model/language.ts';

const en = {
  anyApp: 'Your agent app',
  repair: 'Double-click the narraleaf program. It offers to put this right, and shows what it will change.',
  pickApp: (app: string) => `If it asks which app you use, choose ${app}.`,
  askForHelp: (item: string) =>
    `Double-click the narraleaf program, choose "${item}" in its menu, and paste the report to whoever helps you.`,
  nothingWrong: 'Nothing was found wrong with the connection to Studio.',
};

const ja: typeof en = {
  anyApp: 'エージェントアプリ',
  repair: 'narraleaf をダブルクリックして起動し、画面の案内に沿って進めてください。',
  pickApp: (app) => `使うアプリを聞かれたら、${app} を選んでください。`,
  askForHelp: (item) =>
    `narraleaf をダブルクリックして起動し、メニューの「${item}」を選んで、相談先に貼り付けて送ってください。`,
  nothingWrong: 'Studio との接続に、問題は見つかりませんでした。',
};

const zh: typeof en = {
  anyApp: 'Agent 应用',
  repair: '请双击打开 narraleaf，按屏幕上的提示操作。',
  pickApp: (app) => `如果它问你用哪个应用，请选 ${app}。`,
  askForHelp: (item) => `请双击打开 narraleaf，在菜单中选择“${item}”，再把报告粘贴给帮你的人。`,
  nothingWrong: '与 Studio 的连接没有发现问题。',
};

export const plainSteps: Catalog<typeof en> = { en, ja, zh };
