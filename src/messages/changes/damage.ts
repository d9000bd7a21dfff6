import { ACCESS_CAUSES, isPastLimit, LIMITS, type Damage, type DamageCause, type Mend } from '../../model/damage.ts';
import type { Catalog, Language } from '../../model/language.ts';
import { heldFileMessages } from './held-file.ts';

const { mebibytes, tomlParts, tomlValueLength, depth, yamlLength, yamlExpandedLength } = LIMITS;

/** Messages about unreadable config files. Most are clauses, which are printed after the file's name. */
const en = {
  causes: {
    permission: 'your account is not allowed to open it',
    'too-large': `it is larger than the limit of ${mebibytes} MiB`,
    'not-a-file': 'it is a folder or a device, not a file',
    io: 'the system could not read it',
    held: 'another program, such as a virus scanner or a sync tool like OneDrive, is keeping it open',
    'too-deep': `it is nested deeper than the limit of ${depth} levels`,
    bom: 'it was saved as "UTF-8 with BOM", which puts an invisible mark at its start',
    encoding: 'it is not saved as UTF-8',
    'line-end': 'a line ends in a lone carriage return (CR), as on old Macs',
    empty: 'it is empty',
    comment: 'it has a comment, which is not allowed in this file',
    'trailing-comma': 'it has one comma too many',
    backslash: 'it has a single backslash, which must be written twice (\\\\) in a Windows path',
    typographic: 'it has a curly quote or a full-width mark where a plain one belongs',
    invisible: 'it has a full-width space or another invisible character',
    'single-quotes': 'it has single quotes (\') where double quotes (") belong',
    'unquoted-key': 'a name has no double quotes around it',
    'missing-comma': 'a comma is missing',
    fence: 'a line of backticks was pasted in together with the settings',
    fragment: 'some settings stand outside the outer { }',
    concatenated: 'a second { } block follows the first, and there may be only one',
    truncated: 'it ends too early: it was cut off, or a closing bracket or quote is missing',
    'duplicate-key': 'the same setting or section is written twice',
    'not-an-object': 'it does not hold settings inside { }',
    'wrong-format': 'it holds text in another format, such as rich text or settings meant for another program',
    syntax: 'something is mistyped',
    indentation: 'a line is indented with a tab, or by the wrong number of spaces',
    'several-documents': 'a line of --- starts a second set of settings, and there may be only one',
    'yaml-limit': `it is past the limit for a YAML file: ${yamlLength} characters, or ${yamlExpandedLength} with every alias (*name) written out`,
  },
  savedAs: (encodings: readonly string[]): string =>
    `it ${encodings.length > 1 ? 'may be' : 'is'} saved as ${encodings.join(' or ')} instead of UTF-8`,
  garbled: 'The text is not in UTF-8, so some of it could not be read. Save it as UTF-8 and try again.',
  repair: {
    fix: (command: string): string => `Repair it first: ${command}`,
    edit: 'Correct it in a text editor and save it as UTF-8, then try again.',
    access: 'Make sure that it is an ordinary file which your account may read, then try again.',
    limit: 'If the file has grown by mistake, shorten it and try again. Otherwise make the change in the app itself.',
  },
  pastTomlLimit: `it is past the limit for a TOML file: ${tomlParts} lines, names and values in all, and ${tomlValueLength} characters in one value`,
  mends: {
    bom: 'remove the invisible mark (BOM) at the start',
    'line-end': 'use an ordinary line end',
    empty: 'write {} into the empty file',
    comment: 'remove a comment, whose text stays only in the backup',
    'trailing-comma': 'remove the extra comma',
    backslash: 'double the backslashes in a Windows path',
    invisible: 'remove an invisible character, or make it an ordinary space',
    'unquoted-key': 'put double quotes around a name',
    'missing-comma': 'add the missing comma',
    fence: 'remove the line of backticks',
    fragment: 'put the loose settings inside the outer { }',
    concatenated: 'join this { } block to the first, keeping the settings of both',
    'duplicate-key': 'remove the second copy of an identical section',
  } as Partial<Record<DamageCause, string>>,
  converted: (encoding: string): string => `convert from ${encoding} to UTF-8`,
  replaced: (from: string, to: string): string => `replace ${from} with ${to}`,
  otherMend: 'correct the punctuation',
  placed: (clause: string, line: number, column: number): string => `${clause} (line ${line}, column ${column})`,
};

const ja: typeof en = {
  causes: {
    permission: 'このアカウントには開く権限がありません',
    'too-large': `サイズが上限の ${mebibytes} MiB を超えています`,
    'not-a-file': 'ファイルではなく、フォルダーかデバイスです',
    io: 'システムが読み込みに失敗しました',
    held: 'ウイルス対策ソフトや OneDrive などの同期ソフトが、ファイルを開いたままにしているようです',
    'too-deep': `入れ子の深さが上限の ${depth} 段を超えています`,
    bom: '「UTF-8（BOM 付き）」で保存されていて、先頭に見えない印があります',
    encoding: '文字コードが UTF-8 ではありません',
    'line-end': '改行コードが CR だけになっています',
    empty: '中身が空です',
    comment: 'このファイルでは使えないコメントがあります',
    'trailing-comma': '余分なカンマがあります',
    backslash: 'Windows のパスでは 2 つ重ねて書く \\（円記号・バックスラッシュ）が 1 つだけになっています',
    typographic: '半角で書くはずの引用符や記号が、全角や飾り付きになっています',
    invisible: '全角スペースなどの見えない文字が入っています',
    'single-quotes': 'ダブルクォート（"）の代わりにシングルクォート（\'）が使われています',
    'unquoted-key': '項目名がダブルクォートで囲まれていません',
    'missing-comma': 'カンマが抜けています',
    fence: 'コードブロックの囲みの行が、設定と一緒に貼り付けられています',
    fragment: 'いちばん外側の { } の外に設定が書かれています',
    concatenated: '1 つしか置けない { } のまとまりが、続けて書かれています',
    truncated: '途中で切れているか、閉じかっこや引用符が足りません',
    'duplicate-key': '同じ項目またはセクションが 2 回書かれています',
    'not-an-object': '中身が { } で囲まれた設定になっていません',
    'wrong-format': 'リッチテキストや別のアプリ用の設定など、形式の違う内容が入っています',
    syntax: '書き方に誤りがあります',
    indentation: '行頭の字下げにタブが使われているか、スペースの数が合っていません',
    'several-documents': '1 つしか置けない設定のまとまりが、--- の行で区切って続けて書かれています',
    'yaml-limit': `YAML ファイルの上限（${yamlLength} 文字、エイリアス（*名前）をすべて展開して ${yamlExpandedLength} 文字）を超えています`,
  },
  savedAs: (encodings) =>
    `UTF-8 ではなく ${encodings.join(' か ')} で保存されて${encodings.length > 1 ? 'いるようです' : 'います'}`,
  garbled:
    '文字コードが UTF-8 ではないため、読み取れない部分があります。UTF-8 で保存し直してから、もう一度お試しください。',
  repair: {
    fix: (command) => `先に修復してください：${command}`,
    edit: 'テキストエディターで直して UTF-8 で保存してから、もう一度お試しください。',
    access: '通常のファイルで、お使いのアカウントに読み取り権限があることを確かめてから、もう一度お試しください。',
    limit:
      'ファイルが意図せず大きくなっている場合は、不要な部分を削ってからもう一度お試しください。そうでなければ、アプリ側で設定を変更してください。',
  },
  pastTomlLimit: `TOML ファイルの上限（行・項目名・値の合計が ${tomlParts} 個、1 つの値が ${tomlValueLength} 文字）を超えています`,
  mends: {
    bom: '先頭の見えない印（BOM）を取り除きます',
    'line-end': '通常の改行コードに直します',
    empty: '空のファイルに {} を書き込みます',
    comment: 'コメントを削除します。その文面はバックアップにだけ残ります',
    'trailing-comma': '余分なカンマを削除します',
    backslash: 'Windows のパスの \\ を 2 つ重ねにします',
    invisible: '見えない文字を削除するか、半角スペースに直します',
    'unquoted-key': '項目名をダブルクォートで囲みます',
    'missing-comma': '抜けているカンマを補います',
    fence: 'コードブロックの囲みの行を削除します',
    fragment: 'はみ出した設定を、いちばん外側の { } の中に入れます',
    concatenated: '両方の設定を残したまま、この { } を最初の { } にまとめます',
    'duplicate-key': 'まったく同じセクションの 2 つ目を削除します',
  },
  converted: (encoding) => `文字コードを ${encoding} から UTF-8 に変換します`,
  replaced: (from, to) => `${from} を ${to} に直します`,
  otherMend: '記号を直します',
  placed: (clause, line, column) => `${clause}（${line} 行目、${column} 文字目）`,
};

const zh: typeof en = {
  causes: {
    permission: '当前账户没有打开它的权限',
    'too-large': `大小超过了 ${mebibytes} MiB 的上限`,
    'not-a-file': '它是文件夹或设备，不是文件',
    io: '系统读取失败',
    held: '文件正被其他程序占用，可能是杀毒软件或 OneDrive 之类的同步工具',
    'too-deep': `嵌套超过了 ${depth} 层的上限`,
    bom: '文件被保存为“带 BOM 的 UTF-8”，开头有一个看不见的标记',
    encoding: '文件编码不是 UTF-8',
    'line-end': '换行符只有 CR',
    empty: '文件是空的',
    comment: '这个文件不允许写注释，但里面有注释',
    'trailing-comma': '多了一个逗号',
    backslash: 'Windows 路径中的反斜杠要写两个（\\\\），这里只写了一个',
    typographic: '应该用英文半角标点的地方用了中文引号或全角标点',
    invisible: '混入了全角空格或其他看不见的字符',
    'single-quotes': '应该用双引号（"）的地方用了单引号（\'）',
    'unquoted-key': '设置项的名称没有加双引号',
    'missing-comma': '少了一个逗号',
    fence: '代码块的标记行和设置一起被粘贴了进来',
    fragment: '有设置写在了最外层的 { } 之外',
    concatenated: '最外层的 { } 只能有一个，但后面又跟了一个',
    truncated: '内容不完整：文件被截断，或者缺少右括号或引号',
    'duplicate-key': '同一个设置项或小节写了两次',
    'not-an-object': '内容不是写在 { } 里的设置',
    'wrong-format': '里面是其他格式的内容，例如富文本或给其他程序用的设置',
    syntax: '写法有误',
    indentation: '行首的缩进用了制表符，或者空格数量不对',
    'several-documents': '文件中只能有一份设置，但 --- 这一行之后又开始了一份',
    'yaml-limit': `超过了 YAML 文件的上限：${yamlLength} 个字符，展开所有别名（*名称）后 ${yamlExpandedLength} 个字符`,
  },
  savedAs: (encodings) => `文件编码${encodings.length > 1 ? '可能是' : '是'} ${encodings.join(' 或 ')}，而不是 UTF-8`,
  garbled: '文本的编码不是 UTF-8，部分内容无法读取。请另存为 UTF-8 后重试。',
  repair: {
    fix: (command) => `请先修复它：${command}`,
    edit: '请用文本编辑器修正并保存为 UTF-8，然后重试。',
    access: '请确认它是普通文件，并且你的账户有读取权限，然后重试。',
    limit: '如果文件是意外变大的，请删去多余内容后重试；否则请直接在该应用中修改设置。',
  },
  pastTomlLimit: `超过了 TOML 文件的上限：行、名称和值合计 ${tomlParts} 个，单个值 ${tomlValueLength} 个字符`,
  mends: {
    bom: '去掉开头看不见的标记（BOM）',
    'line-end': '改用普通的换行符',
    empty: '在空文件中写入 {}',
    comment: '删除一条注释，其内容只保留在备份中',
    'trailing-comma': '删除多余的逗号',
    backslash: '把 Windows 路径中的反斜杠改成两个',
    invisible: '删除看不见的字符，或改成普通空格',
    'unquoted-key': '给名称加上双引号',
    'missing-comma': '补上缺少的逗号',
    fence: '删除代码块的标记行',
    fragment: '把写在外面的设置放进最外层的 { }',
    concatenated: '把这个 { } 并入第一个，两边的设置都保留',
    'duplicate-key': '删除完全相同的第二个小节',
  },
  converted: (encoding) => `把编码从 ${encoding} 转换为 UTF-8`,
  replaced: (from, to) => `把 ${from} 改成 ${to}`,
  otherMend: '改正标点',
  placed: (clause, line, column) => `${clause}（第 ${line} 行，第 ${column} 列）`,
};

const messages: Catalog<typeof en> = { en, ja, zh };

export function describeDamage(language: Language, damage: Damage): string {
  const text = messages[language];
  // Split the encoding at `/`, because reports saved by our earlier releases may name two, as in `CP932/GBK`.
  if (damage.encoding) return place(text, damage, text.savedAs(damage.encoding.split('/').map(familiarName)));
  const isTomlLimit = damage.cause === 'too-large' && damage.line !== undefined;
  return place(text, damage, isTomlLimit ? text.pastTomlLimit : text.causes[damage.cause]);
}

/** Tells the user how to repair a damaged config file. Pass `fixCommand` only if that command can repair it. */
export function describeRepair(language: Language, damage: Damage, fixCommand: string | undefined): string {
  const { repair } = messages[language];
  if (fixCommand !== undefined) return repair.fix(fixCommand);
  if (isPastLimit(damage)) return repair.limit;
  if (damage.cause === 'held') return heldFileMessages[language].step;
  return ACCESS_CAUSES.some((cause) => cause === damage.cause) ? repair.access : repair.edit;
}

export function describeMend(language: Language, mend: Mend): string {
  const text = messages[language];
  if (mend.encoding) return text.converted(familiarName(mend.encoding));
  const replaced = mend.from && mend.to ? text.replaced(mend.from, mend.to) : text.otherMend;
  return place(text, mend, text.mends[mend.cause] ?? replaced);
}

export function describeGarbled(language: Language): string {
  return messages[language].garbled;
}

function place(text: typeof en, { line, column = 1 }: Damage, clause: string): string {
  return line === undefined ? clause : text.placed(clause, line, column);
}

function familiarName(encoding: string): string {
  const name = { CP932: 'Shift_JIS', CP936: 'GBK', CP949: 'EUC-KR', CP950: 'Big5' }[encoding];
  return typeof name === 'string' ? `${name} (${encoding})` : encoding;
}
