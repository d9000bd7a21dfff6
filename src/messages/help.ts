import type { Catalog } from '../model/language.ts';

const en = { about: 'Finds and repairs the reason an AI agent cannot reach NarraLeaf Studio.' };
const ja: typeof en = { about: 'AI エージェントが NarraLeaf Studio につながらない原因を調べて、修復します。' };
const zh: typeof en = { about: '查找并修复 AI Agent 无法连接 NarraLeaf Studio 的原因。' };

export const helpMessages: Catalog<typeof en> = { en, ja, zh };
