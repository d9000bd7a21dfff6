import { BUILT_IN_TOOLS } from '../../model/of-studio/tools.ts';
import type { Call } from '../log/event.ts';

const BUILT_IN_WRITES = new Set(BUILT_IN_TOOLS.flatMap(({ name, readOnly }) => (readOnly ? [] : name)));

/** Whether a logged tool call changes the project. `offered` lists the writing tools that Studio reports now. */
export function isWrite({ tool, write }: Call, offered: readonly string[] = []): boolean {
  return write ?? (BUILT_IN_WRITES.has(tool) || offered.includes(tool));
}
