import type { Catalog } from '../../model/language.ts';
import { plural } from '../plural.ts';

const en = {
  line: (since: string, counts: readonly string[]) => `Studio's log since ${since}: ${counts.join(', ')}`,
  nothing: 'no restart, and no change of token or port',
  starts: (count: number) => plural(count, 'start'),
  uncleanExits: (count: number) => plural(count, 'unclean exit'),
  failedBinds: (count: number) => `${plural(count, 'failure')} to open the port`,
  tokenChanges: (count: number) => plural(count, 'token change'),
  portChanges: (count: number) => plural(count, 'port change'),
};

const ja: typeof en = {
  line: (since, counts) => `Studio のログ（${since} 以降）：${counts.join('、')}`,
  nothing: '再起動も、トークンやポートの変更もありません',
  starts: (count) => `起動 ${count} 回`,
  uncleanExits: (count) => `異常終了 ${count} 回`,
  failedBinds: (count) => `ポートを開けず ${count} 回`,
  tokenChanges: (count) => `トークン変更 ${count} 回`,
  portChanges: (count) => `ポート変更 ${count} 回`,
};

const zh: typeof en = {
  line: (since, counts) => `Studio 日志（${since} 起）：${counts.join('，')}`,
  nothing: '没有重启，令牌和端口也没有变更',
  starts: (count) => `启动 ${count} 次`,
  uncleanExits: (count) => `异常退出 ${count} 次`,
  failedBinds: (count) => `端口打开失败 ${count} 次`,
  tokenChanges: (count) => `令牌变更 ${count} 次`,
  portChanges: (count) => `端口变更 ${count} 次`,
};

export const historyMessages: Catalog<typeof en> = { en, ja, zh };
