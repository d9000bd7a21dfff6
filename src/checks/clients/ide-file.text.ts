import * as v from 'valibot';
import { text } from '../../model/text-kinds.ts';
import { en, ja, zh } from '../client-phrases.ts';
import { defineFinding } from '../define-finding.ts';

const clientIdeFile = defineFinding('client.ide-file', () => ({
  /** `ideFile` is the only MCP config file that the IDE reads, and it has no entry for Studio. */
  details: v.object({ ideFile: text('file') }),
  en: {
    report: (f) => ({
      summary: `${en.who(f)} is set up, but its makers' IDE reads only ${f.details.ideFile}, which has no entry for NarraLeaf`,
      remedy: `If you use the IDE, copy the NarraLeaf entry from ${f.file} into that file, and restart the IDE`,
    }),
    explain: () => ({
      title: "The app's IDE reads another file than its command-line version",
      meaning: "CodeBuddy's IDE reads only mcp.json in the .codebuddy folder, and CodeBuddy Code may use another file.",
      action: 'Copy the NarraLeaf entry into mcp.json, and restart the IDE.',
    }),
  },
  ja: {
    report: (f) => ({
      summary: `${ja.who(f)} は設定済みですが、IDE 版が読む ${f.details.ideFile} には NarraLeaf の接続設定がありません`,
      remedy: `IDE 版を使う場合は、${f.file} にある NarraLeaf の接続設定をそのファイルにコピーし、IDE を再起動してください`,
    }),
    explain: () => ({
      title: 'IDE 版とコマンドライン版で、読む設定ファイルが違います',
      meaning:
        'CodeBuddy の IDE 版は .codebuddy フォルダーの mcp.json だけを読みますが、CodeBuddy Code は別のファイルを使うことがあります。',
      action: 'NarraLeaf の接続設定を mcp.json にコピーし、IDE を再起動してください。',
    }),
  },
  zh: {
    report: (f) => ({
      summary: `${zh.who(f)} 已配置好，但 IDE 版只读取 ${f.details.ideFile}，其中没有 NarraLeaf 的连接配置`,
      remedy: `如果你使用 IDE 版，请把 ${f.file} 中 NarraLeaf 的连接配置复制到该文件，然后重启 IDE`,
    }),
    explain: () => ({
      title: 'IDE 版和命令行版读取的配置文件不同',
      meaning: 'CodeBuddy 的 IDE 版只读取 .codebuddy 文件夹中的 mcp.json，而 CodeBuddy Code 可能使用另一个文件。',
      action: '请把 NarraLeaf 的连接配置复制到 mcp.json，然后重启 IDE。',
    }),
  },
}));

export const ideFileFindings = [clientIdeFile] as const;
