import { clientName, clientOf } from '../clients/index.ts';
import { extensionMessages } from '../messages/extension.ts';
import { OTHER_APP, type ClientId } from '../model/client-id.ts';
import type { Catalog, Language } from '../model/language.ts';
import type { MaskedFinding, TextHelpers } from './define-finding.ts';

const MAX_FOLDERS_NAMED = 3;

type About = Pick<MaskedFinding<unknown>, 'id' | 'clients' | 'scope' | 'fixable'>;

const enWords = {
  list: (items: readonly string[]): string =>
    items.length > 1 ? `${items.slice(0, -1).join(', ')} and ${items.at(-1)}` : items.join(''),
  more: (named: readonly string[], count: number): string => `${named.join(', ')} and ${count} more`,
  runAndRestart: (command: string, clients: string): string => `Run ${command}, then restart ${clients}`,
  notOurs: 'This setting is not yours to change from here. Ask whoever set it to correct it',
  nameStudio: (command: string): string => `Run ${command}, with the path of Studio's program in place of PATH`,
  pasteAgain: (command: string): string =>
    `Replace that entry with the one that ${command} shows, then restart the app`,
  afterStudio: (command: string): string => `Once Studio is ready, run ${command}`,
};

const jaWords: typeof enWords = {
  list: (items) => items.join('、'),
  more: (named, count) => `${named.join('、')} ほか ${count} 件`,
  runAndRestart: (command, clients) => `${command} を実行してから、${clients} を再起動してください`,
  notOurs: 'この設定はここからは変更できません。設定した方に修正を依頼してください',
  nameStudio: (command) => `${command} を実行してください（PATH には Studio 本体の場所を入れます）`,
  pasteAgain: (command) => `その接続設定を ${command} で表示される内容に置き換えてから、アプリを再起動してください`,
  afterStudio: (command) => `Studio の準備ができたら、${command} を実行してください`,
};

const zhWords: typeof enWords = {
  list: (items) => items.join('、'),
  more: (named, count) => `${named.join('、')} 及另外 ${count} 个`,
  runAndRestart: (command, clients) => `请运行 ${command}，然后重启 ${clients}`,
  notOurs: '这项设置无法在这里修改，请联系设置它的人更正',
  nameStudio: (command) => `请运行 ${command}（把 PATH 换成 Studio 程序的路径）`,
  pasteAgain: (command) => `请用 ${command} 显示的内容替换那条连接配置，然后重启应用`,
  afterStudio: (command) => `等 Studio 就绪后，请运行 ${command}`,
};

interface ClientPhrases {
  readonly who: (about: { readonly clients?: readonly ClientId[] }) => string;
  readonly list: (items: readonly string[]) => string;
  readonly folders: (folders: readonly string[]) => string;
  /**
   * Advises running `setup <client>` if the finding is a fixable fault in one client's user-level config. Otherwise it
   * falls back to `fixAdvice`, which usually advises `doctor --fix`.
   */
  readonly setupAdvice: (about: About, wording: TextHelpers) => string;
  /** Advises running `doctor --fix`. If `--fix` cannot repair the finding, advises what the user can do instead. */
  readonly fixAdvice: (about: About, wording: TextHelpers) => string;
}

export const en = phrasesIn(enWords, 'en');
export const ja = phrasesIn(jaWords, 'ja');
export const zh = phrasesIn(zhWords, 'zh');

export const clientPhrases: Catalog<ClientPhrases> = { en, ja, zh };

function phrasesIn(words: typeof enWords, language: Language): ClientPhrases {
  const who: ClientPhrases['who'] = ({ clients = [] }) => words.list(clients.map((id) => clientName(id)));
  const fixAdvice: ClientPhrases['fixAdvice'] = (about, { cli }) => {
    const { id, clients = [], scope, fixable } = about;
    if (clients.includes(OTHER_APP)) return words.pasteAgain(cli(`setup ${OTHER_APP} --print`));
    if (fixable) return words.runAndRestart(cli('doctor --fix'), who(about));
    if (scope === 'system' || scope === 'environment') return words.notOurs;
    const setup = `setup ${clients.join(' ')}`;
    if (scope === 'plugin' && id.startsWith('relay.')) {
      const { reinstall, replace } = extensionMessages[language];
      return id === 'relay.other-profile' ? replace(who(about), cli(setup)) : reinstall(who(about));
    }
    return id.startsWith('bridge.') || clients.some((client) => !clientOf(client).dialect.http)
      ? words.nameStudio(cli(`${setup} --transport stdio --studio PATH`))
      : words.afterStudio(cli(setup));
  };
  return {
    who,
    fixAdvice,
    list: words.list,
    folders(folders) {
      const rest = folders.length - MAX_FOLDERS_NAMED;
      return rest > 0 ? words.more(folders.slice(0, MAX_FOLDERS_NAMED), rest) : words.list(folders);
    },
    setupAdvice(about, wording) {
      const { clients = [], scope, fixable } = about;
      return fixable && scope === 'user' && clients.length === 1 && !clients.includes(OTHER_APP)
        ? words.runAndRestart(wording.cli(`setup ${clients.join(' ')}`), who(about))
        : fixAdvice(about, wording);
    },
  };
}

export function setupArguments({ clients = [] }: Pick<About, 'clients'>): string {
  return clients.length === 1 ? `setup ${clients[0]}` : 'setup';
}

export function bridgeSetupArguments({ clients = [], scope }: Pick<About, 'clients' | 'scope'>): string {
  return `setup ${clients.join(' ')}${scope === 'project' || scope === 'local' ? ` --scope ${scope}` : ''} --transport stdio`;
}

export function switchArguments({ clients = [] }: Pick<About, 'clients'>, transport: 'stdio' | 'relay'): string {
  return doctorArguments('--fix', clients, `--transport ${transport}`);
}

export function doctorArguments(flag: string, clients: readonly string[], ...more: string[]): string {
  return ['doctor', flag, ...clients.map((id) => `--client ${id}`), ...more].join(' ');
}
