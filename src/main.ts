export { commands } from './commands/index.ts';
export { main } from './commands/start.ts';
