import type { Catalog } from '../../model/language.ts';

const en = {
  interrupted: 'Stopped.',
  crashed: (cause: string, version: string) =>
    `This tool ran into a fault of its own: ${cause}\nPlease try again. If it comes back, send this message to whoever gave you the tool (narraleaf-doctor ${version}).\nTo show them where it happened, run the same command with the environment variable NARRALEAF_DEBUG set to 1.`,
  noCommand: 'A command has to come first.',
  unknownCommand: (name: string) => `There is no command "${name}".`,
  frameworkCommand: (name: string) =>
    `"${name}" belongs to the CLI of NarraLeaf's game framework, which is also called narraleaf.\nThis one is narraleaf-doctor: it connects AI agents to NarraLeaf Studio. Run the framework's CLI from your game's folder, through the scripts in its package.json.`,
  unknownFlag: (flag: string) => `This command has no option ${flag}.`,
  unexpectedArgument: (value: string) => `This command did not expect "${value}".`,
  missingArgument: (name: string) => `This command needs ${name}.`,
  missingValue: (flag: string) => `${flag} needs a value after it.`,
  repeatedFlag: (flag: string) => `${flag} can be given only once.`,
  unknownValue: (value: string) => `"${value}" is not one of the choices.`,
  unknownFlagValue: (flag: string, value: string) => `${flag} cannot be "${value}".`,
  choices: (choices: readonly string[]) => `The choices are: ${choices.join(', ')}`,
  notANumber: (value: string) => `"${value}" is not a whole number.`,
  tooSmall: (value: string, least: string) => `${value} is too small: the minimum is ${least}.`,
  tooLarge: (value: string, most: string) => `${value} is too large: the maximum is ${most}.`,
  conflict: (flag: string, other: string) => `${flag} and ${other} cannot be used together.`,
  needsFlag: (flag: string, others: string) => `${flag} works only together with ${others}.`,
  wrongUsage: 'This command cannot be used that way.',
  didYouMean: (suggestion: string) => `Did you mean: ${suggestion}`,
  seeHelp: (command: string) => `How to use it: ${command}`,
  startedByHand: (setup: string) =>
    `The relay is meant to be started by an agent app, and is now waiting for one. Press Ctrl-C to stop it. To connect an app through it, run: ${setup}`,
};

const ja: typeof en = {
  interrupted: '中止しました。',
  crashed: (cause, version) =>
    `このツールの内部でエラーが起きました：${cause}\nもう一度お試しください。繰り返す場合は、このメッセージをツールの配布元にお知らせください（narraleaf-doctor ${version}）。\n環境変数 NARRALEAF_DEBUG を 1 にして同じコマンドを実行すると、エラーの発生箇所も表示されます。`,
  noCommand: '最初にコマンドを指定してください。',
  unknownCommand: (name) => `「${name}」というコマンドはありません。`,
  frameworkCommand: (name) =>
    `「${name}」は、同じ narraleaf という名前を持つ NarraLeaf ゲームフレームワークの CLI のコマンドです。\nこちらは AI エージェントを NarraLeaf Studio につなぐ narraleaf-doctor です。フレームワークの CLI は、ゲームのフォルダーで package.json のスクリプトから実行してください。`,
  unknownFlag: (flag) => `このコマンドに ${flag} というオプションはありません。`,
  unexpectedArgument: (value) => `このコマンドに「${value}」は指定できません。`,
  missingArgument: (name) => `このコマンドには ${name} の指定が必要です。`,
  missingValue: (flag) => `${flag} の後ろに値を指定してください。`,
  repeatedFlag: (flag) => `${flag} は 1 回だけ指定できます。`,
  unknownValue: (value) => `「${value}」は指定できません。`,
  unknownFlagValue: (flag, value) => `${flag} に「${value}」は指定できません。`,
  choices: (choices) => `指定できる値：${choices.join(', ')}`,
  notANumber: (value) => `「${value}」は整数ではありません。半角数字で指定してください。`,
  tooSmall: (value, least) => `${value} は小さすぎます。${least} 以上を指定してください。`,
  tooLarge: (value, most) => `${value} は大きすぎます。${most} 以下を指定してください。`,
  conflict: (flag, other) => `${flag} と ${other} は同時に使えません。`,
  needsFlag: (flag, others) => `${flag} は ${others} と一緒に使ってください。`,
  wrongUsage: 'このコマンドは、その指定では実行できません。',
  didYouMean: (suggestion) => `もしかして：${suggestion}`,
  seeHelp: (command) => `使い方：${command}`,
  startedByHand: (setup) =>
    `リレーはエージェントアプリが起動するもので、今はアプリからの接続を待っています。Ctrl-C で終了できます。アプリをリレー経由でつなぐには、次を実行してください：${setup}`,
};

const zh: typeof en = {
  interrupted: '已停止。',
  crashed: (cause, version) =>
    `本工具内部出错：${cause}\n请重试。如果再次出现，请把这条消息发给工具的提供者（narraleaf-doctor ${version}）。\n把环境变量 NARRALEAF_DEBUG 设为 1 后再运行同一命令，还会显示出错的位置。`,
  noCommand: '请先指定一个命令。',
  unknownCommand: (name) => `没有“${name}”这个命令。`,
  frameworkCommand: (name) =>
    `“${name}”是 NarraLeaf 游戏框架 CLI 的命令，那个 CLI 也叫 narraleaf。\n本工具是 narraleaf-doctor，用于把 AI Agent 连接到 NarraLeaf Studio。请在游戏文件夹中通过 package.json 里的脚本运行框架的 CLI。`,
  unknownFlag: (flag) => `此命令没有 ${flag} 选项。`,
  unexpectedArgument: (value) => `此命令不接受“${value}”。`,
  missingArgument: (name) => `此命令需要提供 ${name}。`,
  missingValue: (flag) => `${flag} 后面需要跟一个值。`,
  repeatedFlag: (flag) => `${flag} 只能指定一次。`,
  unknownValue: (value) => `“${value}”不是可选的值。`,
  unknownFlagValue: (flag, value) => `${flag} 不能是“${value}”。`,
  choices: (choices) => `可选的值：${choices.join(', ')}`,
  notANumber: (value) => `“${value}”不是整数，请使用半角数字。`,
  tooSmall: (value, least) => `${value} 太小，最小为 ${least}。`,
  tooLarge: (value, most) => `${value} 太大，最大为 ${most}。`,
  conflict: (flag, other) => `${flag} 和 ${other} 不能同时使用。`,
  needsFlag: (flag, others) => `${flag} 需要与 ${others} 一起使用。`,
  wrongUsage: '此命令不能这样使用。',
  didYouMean: (suggestion) => `你是不是想输入：${suggestion}`,
  seeHelp: (command) => `用法：${command}`,
  startedByHand: (setup) =>
    `中继应由 Agent 应用启动，现在正在等待应用连接。按 Ctrl-C 可退出。要让应用通过中继连接，请运行：${setup}`,
};

export const errorMessages: Catalog<typeof en> = { en, ja, zh };
