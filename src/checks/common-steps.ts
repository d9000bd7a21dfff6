import type { Catalog } from '../model/language.ts';

type Cli = (args: string) => string;

const en = {
  repair: (cli: Cli): string => `Run ${cli('doctor --fix')}, then restart the agent app.`,
  movePort: (cli: Cli): string => `Move Studio and your agent apps to a free port: ${cli('port --set auto')}`,
};

const ja: typeof en = {
  repair: (cli) => `${cli('doctor --fix')} を実行してから、エージェントアプリを再起動してください。`,
  movePort: (cli) => `Studio とエージェントアプリを空いているポートに移してください：${cli('port --set auto')}`,
};

const zh: typeof en = {
  repair: (cli) => `请运行 ${cli('doctor --fix')}，然后重启 Agent 应用。`,
  movePort: (cli) => `请把 Studio 和 Agent 应用一起换到空闲端口：${cli('port --set auto')}`,
};

export const commonSteps: Catalog<typeof en> = { en, ja, zh };
