import { CHAPTERS, chapterText, uriOf } from './guide-text.js';
import { failure, success } from './rpc.js';

/** Answers requests for a chapter of Studio's agent guide or for its `make_game` prompt. Otherwise gives undefined. */
export function answerGuide({ id, method, params }) {
  if (method === 'resources/read') {
    const chapter = CHAPTERS.find((each) => uriOf(each) === params?.uri);
    return chapter
      ? success(id, { contents: [{ uri: params.uri, mimeType: 'text/markdown', text: chapterText(chapter) }] })
      : failure(id, -32_002, `Resource not found: ${params?.uri}`);
  }
  if (method !== 'prompts/get') return undefined;
  const text = `Make a game with NarraLeaf.\n\n${chapterText('workflow')}`;
  return params?.name === 'make_game'
    ? success(id, { messages: [{ role: 'user', content: { type: 'text', text } }] })
    : failure(id, -32_602, `Unknown prompt: ${params?.name}`);
}
