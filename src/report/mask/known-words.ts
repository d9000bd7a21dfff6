import { getSystemErrorMap } from 'node:util';
import { definitionOf, FINDING_IDS } from '../../checks/finding.ts';
import { CLIENT_IDS } from '../../clients/index.ts';
import { OTHER_APP } from '../../model/client-id.ts';
import { BUILT_IN_TOOLS } from '../../model/of-studio/tools.ts';
import { fixedWordsOf } from '../../model/text-kinds.ts';
import { clientWords } from './client-words.ts';

// A report for public sharing hides every name that is not known to be harmless. The lists below hold the harmless
// names, and ignore case. In a listed name, `#` stands for any digits and `+` for a space.

const PATH_NAMES = `~ . .. .cache .config .env .local .nvm AppData Application+Support Applications AppTranslocation
  backups bin Contents data Desktop Documents Downloads etc home lib Library Local LocalCache logs MacOS media mnt
  node_modules npm OneDrive opt Packages Preferences private Program+Files Program+Files+(x86) ProgramData Programs
  Roaming share snap state System32 Temp tmp Users usr var Volumes Windows wsl.localhost wsl$
  デスクトップ ドキュメント ダウンロード 桌面 文档 下载
  .agents skills narraleaf-make-game agent-mcp.json main.log token token.txt bash bunx cmd cmd.exe mcp-remote node node.exe npx npx.cmd sh wsl.exe`;

const SETTINGS_KEYS = `schemaVersion enabled allowWrites fullAccess port token url allowedImportRoots blockedPluginTools`;

const VARIABLES = 'system HTTP_PROXY HTTPS_PROXY ALL_PROXY NO_PROXY';

const PROGRAMS = `Cherry+Studio Chatbox Lingma Qoder Roo+Code
  bun chrome clash clash-verge com.docker.backend deno docker docker-proxy electron firefox java mihomo
  msedge nginx node python python# python#.# ssh sshd svchost System v2ray wslhost wslrelay xray`;

const PLUGINS = 'narraleaf.gallery narraleaf_gallery';

const PLUGIN_TOOLS = `narraleaf_gallery__add_entries narraleaf_gallery__list narraleaf_gallery__remove_entries
  narraleaf_gallery__set_groups narraleaf_gallery__set_settings narraleaf_gallery__update_entries`;

const TERMS = `#.#.# UTF-# UTF-#LE UTF-#BE CP# windows-# Shift_JIS GBK GB# Big# EUC-KR
  nat mirrored bridged none wsl# virtioproxy consomme studio plugins log deep clients
  Error AggregateError RangeError ReferenceError SyntaxError TypeError URIError object string undefined
  ERR_INVALID_ARG_TYPE ERR_INVALID_ARG_VALUE ERR_INVALID_URL ERR_OUT_OF_RANGE ERR_STRING_TOO_LONG`;

const SYSTEMS = `a b c d e f g h v x ia arm alpha beta rc dev nightly build hypervisor Microsoft Windows NT Home Pro
  Education Enterprise Server Insider Preview LTSC 家庭版 家庭中文版 专业版 企业版 教育版 macOS Darwin Linux GNU WSL LTS Alpine
  Arch Debian deepin Fedora Manjaro Mint NixOS openSUSE Ubuntu rolling unknown`;

type List =
  | 'system'
  | 'pathName'
  | 'projectFolder'
  | 'key'
  | 'variable'
  | 'program'
  | 'plugin'
  | 'tool'
  | 'term'
  | 'own';

export type KnownWords = Readonly<Record<List, (word: string) => boolean>>;

export function knownWords(): KnownWords {
  const clients = clientWords();
  const errorCodes = [...getSystemErrorMap().values()].map(([code]) => code);
  const builtInTools = BUILT_IN_TOOLS.map(({ name }) => name);
  return {
    pathName: isAmong(PATH_NAMES, [...clients.pathNames, ...clients.projectFolders]),
    projectFolder: isAmong('', clients.projectFolders),
    key: isAmong(SETTINGS_KEYS, clients.keys),
    variable: isAmong(VARIABLES, clients.variables),
    program: isAmong(PROGRAMS, clients.pathNames),
    plugin: isAmong(PLUGINS),
    tool: isAmong(PLUGIN_TOOLS, builtInTools),
    term: isAmong(TERMS, [...CLIENT_IDS, OTHER_APP, ...errorCodes]),
    system: isAmong(SYSTEMS),
    own: isAmong('', findingWords()),
  };
}

export function findingWords(): string[] {
  return FINDING_IDS.flatMap((id) => [id, ...fixedWordsOf(definitionOf(id).details)]);
}

function isAmong(list: string, more: readonly string[] = []): (word: string) => boolean {
  const listed = (list.match(/\S+/g) ?? []).map((word) => word.replaceAll('+', ' '));
  const known = new Set([...listed, ...more].map((word) => word.toLowerCase()));
  return (word) => known.has(word.toLowerCase()) || known.has(word.toLowerCase().replaceAll(/\d+/g, '#'));
}
