import { saveForAuthor } from '../../changes/new-file.ts';
import { guidedMessages } from '../../messages/commands/guided.ts';
import { reportMessages } from '../../messages/support/report.ts';
import { pathsOf } from '../../platform/paths.ts';
import { openInEditor } from '../../platform/processes/open-editor.ts';
import { copyText } from '../../platform/terminal/clipboard.ts';
import type { Guide } from './guide.ts';

/**
 * Puts `content` on the clipboard, or failing that in a new file `name`.txt, or failing that on the screen. `content`
 * must hold no token. Returns a sentence that tells the user where to find the text.
 */
export async function copyOrSaveText(guide: Guide, name: string, content: string): Promise<string> {
  const { host, terminal, language } = guide;
  const text = guidedMessages[language];
  if (await terminal.busy(reportMessages[language].copying, () => copyText(host, content))) return text.onClipboard;

  const paths = pathsOf(host);
  const desktop = paths.join(host.home, 'Desktop');
  const hasDesktop = host.files.info(desktop)?.kind === 'folder';
  const bytes = Buffer.from(`${content}\n`);
  const fileAt = (count: number): string =>
    paths.join(hasDesktop ? desktop : host.home, `${name}${count > 1 ? `-${count}` : ''}.txt`);
  const isTaken = (file: string): boolean => {
    const read = host.files.read(file);
    return read.kind === 'file' && !read.bytes.equals(bytes);
  };
  let count = 1;
  while (isTaken(fileAt(count))) count += 1;
  if (await saveForAuthor(fileAt(count), bytes)) {
    terminal.print(`${content}\n`);
    return text.onScreen;
  }
  await openInEditor(host, fileAt(count));
  return text.inFile(paths.basename(fileAt(count)), hasDesktop);
}
