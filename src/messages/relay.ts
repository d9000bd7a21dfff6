import type { Catalog } from '../model/language.ts';

const en = {
  startedByHand: (setup: string) =>
    `The relay is meant to be started by an agent app, and is now waiting for one. Press Ctrl-C to stop it. To connect an app through it, run: ${setup}`,
};

const ja: typeof en = {
  startedByHand: (setup) =>
    `リレーはエージェントアプリが起動するもので、今はアプリからの接続を待っています。Ctrl-C で終了できます。アプリをリレー経由でつなぐには、次を実行してください：${setup}`,
};

const zh: typeof en = {
  startedByHand: (setup) =>
    `中继应由 Agent 应用启动，现在正在等待应用连接。按 Ctrl-C 可退出。要让应用通过中继连接，请运行：${setup}`,
};

export const relayMessages: Catalog<typeof en> = { en, ja, zh };
