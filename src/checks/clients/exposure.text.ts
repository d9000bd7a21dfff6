import * as v from 'valibot';
import { settingsPath } from '../../messages/studio/labels.ts';
import { bridgeSetupArguments } from '../client-phrases.ts';
import { defineFinding } from '../define-finding.ts';

const clientTokenExposed = defineFinding('client.token-exposed', () => ({
  /** `linked` is true if the config file that holds Studio's token has a hard link, perhaps in a git repository. */
  details: v.object({ linked: v.optional(v.boolean()) }),
  en: {
    report: (f, w) => ({
      summary: f.details.linked
        ? `Studio's token is in ${f.file}, which also has another name (a hard link). If that is in a git repository, anyone who gets the repository gets the token`
        : `Studio's token is in ${f.file}, which git tracks. Anyone who gets that repository gets the token`,
      remedy: `Use the bridge, which holds no token: ${w.cli(bridgeSetupArguments(f))}\nThen, in Studio: ${settingsPath('en', 'regenerateToken')}`,
    }),
    explain: (cli) => ({
      title: 'The token is in a file that git tracks',
      meaning:
        'The token travels with the repository, and a program on this computer that has it can work on your projects.',
      action: `Replace that entry with the bridge, which holds no token. ${cli('doctor')} shows the command.\nThen regenerate the access token in Studio's settings, and run ${cli('doctor --fix')}`,
    }),
  },
  ja: {
    report: (f, w) => ({
      summary: f.details.linked
        ? `Studio のトークンが入っている ${f.file} には、別の名前（ハードリンク）があります。それが git のリポジトリ内にあると、リポジトリを見た人にトークンが渡ります`
        : `git で管理されている ${f.file} に Studio のトークンが入っています。リポジトリを見た人にトークンが渡ります`,
      remedy: `トークンを持たないブリッジに切り替えてください：${w.cli(bridgeSetupArguments(f))}\n続いて Studio で：${settingsPath('ja', 'regenerateToken')}`,
    }),
    explain: (cli) => ({
      title: 'git で管理しているファイルにトークンがあります',
      meaning:
        'トークンがリポジトリと一緒に人手に渡ります。トークンを知っていれば、このパソコン上のプログラムからプロジェクトを操作できます。',
      action: `その接続設定を、トークンを持たないブリッジに切り替えてください。コマンドは ${cli('doctor')} で分かります。\nそのあと Studio の設定でアクセストークンを再生成し、${cli('doctor --fix')} を実行してください。`,
    }),
  },
  zh: {
    report: (f, w) => ({
      summary: f.details.linked
        ? `Studio 的令牌写在 ${f.file} 中，而这个文件还有另一个名字（硬链接）。如果它位于 git 仓库中，拿到该仓库的人都能看到令牌`
        : `Studio 的令牌写在 git 跟踪的 ${f.file} 中，拿到该仓库的人都能看到令牌`,
      remedy: `请改用不含令牌的桥接程序：${w.cli(bridgeSetupArguments(f))}\n然后在 Studio 中：${settingsPath('zh', 'regenerateToken')}`,
    }),
    explain: (cli) => ({
      title: '令牌写在了 git 跟踪的文件里',
      meaning: '令牌会随仓库一起传出去，而这台电脑上任何拿到令牌的程序都能操作你的项目。',
      action: `请把这条连接配置改成不含令牌的桥接程序，具体命令见 ${cli('doctor')}。\n然后在 Studio 的设置中重新生成访问令牌，再运行 ${cli('doctor --fix')}。`,
    }),
  },
}));

export const exposureFindings = [clientTokenExposed] as const;
