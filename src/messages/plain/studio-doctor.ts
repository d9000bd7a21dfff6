import type { Catalog } from '../../model/language.ts';
import { settingsPath } from '../studio/labels.ts';

const versions = (cli: string, studio?: string): string => `narraleaf ${cli}${studio ? `, Studio ${studio}` : ''}`;

const en = {
  details: (cli: string, studio?: string) => `What was checked (${versions(cli, studio)}):`,
  changePort: (port: number) => `In Studio, change this number to ${port}:\n${settingsPath('en', 'port')}`,
  askForHelp: 'Copy this whole answer, and send it to whoever helps you. It holds no token.',
  /** The repair advice for users who installed this program from npm, and so cannot start it with a double click. */
  repairWithPackage: 'Start narraleaf again, as you did to connect this app. It offers to put this right.',
};

const ja: typeof en = {
  details: (cli, studio) => `調べた内容（${versions(cli, studio)}）：`,
  changePort: (port) => `Studio で、次の番号を ${port} に変えてください。\n${settingsPath('ja', 'port')}`,
  askForHelp: 'この回答をまるごとコピーして、相談先に送ってください。トークンは含まれていません。',
  repairWithPackage: 'このアプリをつないだときと同じように narraleaf を起動し、画面の案内に沿って進めてください。',
};

const zh: typeof en = {
  details: (cli, studio) => `检查结果（${versions(cli, studio)}）：`,
  changePort: (port) => `请在 Studio 中把下面的数字改成 ${port}：\n${settingsPath('zh', 'port')}`,
  askForHelp: '请把这段回答完整复制下来，发给帮你的人。其中不含令牌。',
  repairWithPackage: '请像当初连接这个应用时那样启动 narraleaf，按屏幕上的提示操作。',
};

export const studioDoctorMessages: Catalog<typeof en> = { en, ja, zh };
