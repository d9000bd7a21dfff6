import type { EntryFaultId } from '../model/findings/client.ts';
import type { Catalog } from '../model/language.ts';
import { clientPhrases } from './client-phrases.ts';
import type { FindingText, FindingTexts, Told, Wording } from './finding-text.ts';

const { en: e, ja: j, zh: z } = clientPhrases;

const en: FindingTexts<EntryFaultId> = {
  'client.port-mismatch': (f, w) => ({
    summary: `${f.file} uses port ${f.details.found}${f.details.oldDefault ? " (Studio's old default)" : ''}, but Studio is on ${f.details.expected}`,
    remedy: e.repair(f, w),
  }),
  'client.address-wrong': (f, w) => ({
    summary: {
      malformed: `The address in ${f.file} is not a complete web address`,
      scheme: `${f.file} uses ${f.details.found}, but Studio's address begins with http://`,
      host: `${f.file} uses ${f.details.found}, but Studio answers only as 127.0.0.1 or localhost`,
      path: `${f.file} uses ${f.details.found}, but Studio's address ends in /mcp`,
      trailing: `The address in ${f.file} has a stray character after /mcp, such as a full stop or a space`,
      credentials: `The address in ${f.file} holds a user name or password, which Studio does not take`,
    }[f.details.problem],
    remedy: e.repair(f, w),
  }),
  'client.token-stale': (f, w) => {
    const { problem, variable, tokenFile } = f.details;
    const source = variable === undefined ? tokenFile : `the variable ${variable}`;
    return {
      summary:
        problem === 'old'
          ? `The token in ${source ?? f.file} is not Studio's current one`
          : `The token in ${source ?? f.file} is not written the way Studio accepts it: Bearer, a space, then the token alone`,
      remedy:
        source === undefined
          ? e.repair(f, w)
          : `Put Studio's current token in ${source}, then restart ${e.who(f)}\nOr let ${w.cli('doctor --fix')} write it into ${f.file}`,
    };
  },
  'client.token-missing': (f, w) => {
    const { problem, key, variable, tokenFile } = f.details;
    return {
      summary: {
        'no-header': `${f.file} gives ${e.who(f)} no token to send to Studio`,
        'ignored-key': `${f.file} has the token under "${key}", which ${e.who(f)} does not read`,
        placeholder: `${f.file} has a blank or a placeholder where the token belongs`,
        'token-as-name': `${f.file} has a token where the name of a variable belongs, so no token is sent`,
        unexpanded: `${f.file} names a variable in a way that ${e.who(f)} does not understand, so no token is sent`,
        unset:
          variable === undefined
            ? `${f.file} takes the token from ${tokenFile}, which is missing or empty`
            : `${f.file} takes the token from the variable ${variable}, which is not set here`,
      }[problem],
      remedy: e.repair(f, w),
    };
  },
  'client.origin-header': (f, w) => ({
    summary: `${f.file} sends an Origin header, so Studio thinks that the request comes from a web page and refuses it`,
    remedy: e.repair(f, w),
  }),
  'client.legacy-sse': (f, w) => ({
    summary: `${f.file} asks for the old way to connect (SSE), which Studio does not support, so ${e.who(f)} gets no answer`,
    remedy: e.repair(f, w),
  }),
  'client.entry-invalid': (f, w) => {
    const { problem, key, server } = f.details;
    const why = {
      'not-an-object': 'it is not a group of settings',
      'no-type': 'it has no "type"',
      'unknown-type': `its "type" is not one that ${e.who(f)} knows`,
      'no-address': `it has no "${key}"`,
      mixed: `"${key}" does not go with the rest of it`,
      'bad-value': `"${key}" has the wrong kind of value`,
      'stdio-only': `it is a web address, and ${e.who(f)} can only start Studio's bridge`,
      'url-as-command': 'it has a web address where a program belongs',
      'no-bridge-flag': 'it starts Studio without --mcp-stdio',
    }[problem];
    return server === undefined
      ? { summary: `${e.who(f)} cannot use the NarraLeaf entry in ${f.file}: ${why}`, remedy: e.repair(f, w) }
      : {
          summary: `${e.who(f)} refuses all of ${f.file} because of another server's entry, "${server}": ${why}`,
          remedy: `Correct or remove "${server}" in that file, then restart ${e.who(f)}`,
        };
  },
  'bridge.executable-missing': (f, w) => ({
    summary: {
      missing: `${f.file} starts ${f.details.command}, but no program is there`,
      'command-line': `The command in ${f.file} has quotation marks or options in it, where only the program's path belongs`,
      'not-on-path': `${f.file} starts ${f.details.command}, which is not installed or not on PATH`,
      'not-executable': `${f.file} starts ${f.details.command}, which is not marked as executable`,
      temporary: `${f.file} starts Studio from a temporary place that will not last: ${f.details.command}`,
      backslashes: `The path ${f.details.command} in ${f.file} is misread, because each backslash must be written twice there`,
    }[f.details.problem],
    remedy: e.repair(f, w),
  }),
  'bridge.user-data-dir': (f, w) => ({
    summary: {
      present: `${f.file} gives the bridge --user-data-dir, so it cannot open Studio for you`,
      'other-profile': `${f.file} points the bridge at another Studio profile: ${f.details.found}`,
      absent: `The bridge in ${f.file} reads Studio's usual profile, not the one that you named`,
    }[f.details.problem],
    remedy: f.fixable ? e.fix(f, w) : 'Open Studio yourself before you use the agent',
  }),
};

const ja: typeof en = {
  'client.port-mismatch': (f, w) => ({
    summary: `${f.file} のポートは ${f.details.found}${f.details.oldDefault ? '（Studio の以前の既定値）' : ' '}ですが、Studio のポートは ${f.details.expected} です`,
    remedy: j.repair(f, w),
  }),
  'client.address-wrong': (f, w) => ({
    summary: {
      malformed: `${f.file} のアドレスが URL の形になっていません`,
      scheme: `${f.file} のアドレスは ${f.details.found} ですが、Studio のアドレスは http:// で始まります`,
      host: `${f.file} のアドレスは ${f.details.found} ですが、Studio は 127.0.0.1 か localhost 宛てにしか応答しません`,
      path: `${f.file} のアドレスは ${f.details.found} ですが、Studio のアドレスは /mcp で終わります`,
      trailing: `${f.file} のアドレスの /mcp のあとに、句点やスペースなどの余分な文字があります`,
      credentials: `${f.file} のアドレスにユーザー名かパスワードが入っています。Studio では使えません`,
    }[f.details.problem],
    remedy: j.repair(f, w),
  }),
  'client.token-stale': (f, w) => {
    const { problem, variable, tokenFile } = f.details;
    const source = variable === undefined ? tokenFile : `環境変数 ${variable}`;
    return {
      summary:
        problem === 'old'
          ? `${source ?? f.file} のトークンが、Studio の現在のトークンと違います`
          : `${source ?? f.file} のトークンの書き方が違います。Bearer、半角スペース、トークンの順に書きます`,
      remedy:
        source === undefined
          ? j.repair(f, w)
          : `${source} を Studio の現在のトークンに書き換えて、${j.who(f)} を再起動してください\n${w.cli('doctor --fix')} で ${f.file} に直接書き込むこともできます`,
    };
  },
  'client.token-missing': (f, w) => {
    const { problem, key, variable, tokenFile } = f.details;
    return {
      summary: {
        'no-header': `${f.file} に、Studio へ送るトークンがありません`,
        'ignored-key': `${f.file} のトークンは「${key}」の下にありますが、${j.who(f)} はそこを読みません`,
        placeholder: `${f.file} のトークンが空欄か、見本の文字のままです`,
        'token-as-name': `${f.file} の環境変数名を書く場所にトークンが入っているため、トークンが送られません`,
        unexpanded: `${f.file} の環境変数の書き方を ${j.who(f)} が解釈できないため、トークンが送られません`,
        unset:
          variable === undefined
            ? `${f.file} はトークンを ${tokenFile} から読みますが、そのファイルがないか空です`
            : `${f.file} はトークンを環境変数 ${variable} から読みますが、ここでは設定されていません`,
      }[problem],
      remedy: j.repair(f, w),
    };
  },
  'client.origin-header': (f, w) => ({
    summary: `${f.file} に Origin ヘッダーがあるため、Studio は Web ページからの接続とみなして拒否します`,
    remedy: j.repair(f, w),
  }),
  'client.legacy-sse': (f, w) => ({
    summary: `${f.file} が古い SSE 方式を指定しています。Studio は対応していないため、${j.who(f)} は応答を待ち続けます`,
    remedy: j.repair(f, w),
  }),
  'client.entry-invalid': (f, w) => {
    const { problem, key, server } = f.details;
    const why = {
      'not-an-object': '設定の形になっていません',
      'no-type': '「type」がありません',
      'unknown-type': `「type」の値に ${j.who(f)} が対応していません`,
      'no-address': `「${key}」がありません`,
      mixed: `「${key}」はほかの項目と一緒に使えません`,
      'bad-value': `「${key}」の値の種類が違います`,
      'stdio-only': `URL で書かれていますが、${j.who(f)} は Studio のブリッジ経由でしか接続できません`,
      'url-as-command': 'プログラムを書く場所に URL が入っています',
      'no-bridge-flag': '--mcp-stdio を付けずに Studio を起動しています',
    }[problem];
    return server === undefined
      ? { summary: `${f.file} の NarraLeaf の接続設定を ${j.who(f)} が使えません。${why}`, remedy: j.repair(f, w) }
      : {
          summary: `別のサーバー「${server}」の接続設定が原因で、${j.who(f)} は ${f.file} 全体を読み込めません。${why}`,
          remedy: `そのファイルの「${server}」を直すか削除して、${j.who(f)} を再起動してください`,
        };
  },
  'bridge.executable-missing': (f, w) => ({
    summary: {
      missing: `${f.file} は ${f.details.command} を起動しますが、そこにプログラムがありません`,
      'command-line': `${f.file} の command に引用符やオプションが入っています。ここにはプログラムのパスだけを書きます`,
      'not-on-path': `${f.file} は ${f.details.command} を起動しますが、インストールされていないか、PATH にありません`,
      'not-executable': `${f.file} は ${f.details.command} を起動しますが、実行権限がありません`,
      temporary: `${f.file} は、いずれ消える一時的な場所から Studio を起動します：${f.details.command}`,
      backslashes: `${f.file} のパス ${f.details.command} が正しく読まれません。ここでは \\（¥）を 2 つ重ねて書く必要があります`,
    }[f.details.problem],
    remedy: j.repair(f, w),
  }),
  'bridge.user-data-dir': (f, w) => ({
    summary: {
      present: `${f.file} のブリッジに --user-data-dir が付いているため、Studio を自動で起動できません`,
      'other-profile': `${f.file} のブリッジが、Studio の別のプロファイルを指しています：${f.details.found}`,
      absent: `${f.file} のブリッジは、指定されたプロファイルではなく、通常のプロファイルを読みます`,
    }[f.details.problem],
    remedy: f.fixable ? j.fix(f, w) : 'エージェントを使う前に、Studio を起動しておいてください',
  }),
};

const zh: typeof en = {
  'client.port-mismatch': (f, w) => ({
    summary: `${f.file} 使用的端口是 ${f.details.found}${f.details.oldDefault ? '（Studio 以前的默认端口）' : ''}，但 Studio 的端口是 ${f.details.expected}`,
    remedy: z.repair(f, w),
  }),
  'client.address-wrong': (f, w) => ({
    summary: {
      malformed: `${f.file} 中的地址不是完整的网址`,
      scheme: `${f.file} 使用的是 ${f.details.found}，但 Studio 的地址以 http:// 开头`,
      host: `${f.file} 使用的是 ${f.details.found}，但 Studio 只响应 127.0.0.1 或 localhost`,
      path: `${f.file} 使用的是 ${f.details.found}，但 Studio 的地址以 /mcp 结尾`,
      trailing: `${f.file} 中的地址在 /mcp 之后多了句号、空格之类的字符`,
      credentials: `${f.file} 的地址里带有用户名或密码，Studio 不接受这种写法`,
    }[f.details.problem],
    remedy: z.repair(f, w),
  }),
  'client.token-stale': (f, w) => {
    const { problem, variable, tokenFile } = f.details;
    const source = variable === undefined ? tokenFile : `环境变量 ${variable}`;
    return {
      summary:
        problem === 'old'
          ? `${source ?? f.file} 中的令牌不是 Studio 当前的令牌`
          : `${source ?? f.file} 中令牌的写法不对，应依次写 Bearer、一个半角空格和令牌`,
      remedy:
        source === undefined
          ? z.repair(f, w)
          : `请把 ${source} 改成 Studio 当前的令牌，然后重启 ${z.who(f)}\n也可以用 ${w.cli('doctor --fix')} 把令牌直接写入 ${f.file}`,
    };
  },
  'client.token-missing': (f, w) => {
    const { problem, key, variable, tokenFile } = f.details;
    return {
      summary: {
        'no-header': `${f.file} 中没有要发给 Studio 的令牌`,
        'ignored-key': `${f.file} 把令牌写在了“${key}”下，而 ${z.who(f)} 不会读取那里`,
        placeholder: `${f.file} 中的令牌是空的，或者还是示例文字`,
        'token-as-name': `${f.file} 在本该写环境变量名的地方写了令牌，所以没有发出令牌`,
        unexpanded: `${z.who(f)} 不认识 ${f.file} 中引用环境变量的写法，所以没有发出令牌`,
        unset:
          variable === undefined
            ? `${f.file} 从 ${tokenFile} 读取令牌，但该文件不存在或是空的`
            : `${f.file} 从环境变量 ${variable} 读取令牌，但这里没有设置该变量`,
      }[problem],
      remedy: z.repair(f, w),
    };
  },
  'client.origin-header': (f, w) => ({
    summary: `${f.file} 设置了 Origin 请求头，Studio 会把它当作网页发来的请求而拒绝`,
    remedy: z.repair(f, w),
  }),
  'client.legacy-sse': (f, w) => ({
    summary: `${f.file} 指定了旧的 SSE 连接方式。Studio 不支持它，${z.who(f)} 会一直等不到响应`,
    remedy: z.repair(f, w),
  }),
  'client.entry-invalid': (f, w) => {
    const { problem, key, server } = f.details;
    const why = {
      'not-an-object': '它不是一组设置',
      'no-type': '缺少“type”',
      'unknown-type': `${z.who(f)} 不认识其中“type”的值`,
      'no-address': `缺少“${key}”`,
      mixed: `“${key}”不能和其他项一起使用`,
      'bad-value': `“${key}”的值类型不对`,
      'stdio-only': `它写的是网址，而 ${z.who(f)} 只能通过 Studio 的桥接程序连接`,
      'url-as-command': '本该写程序的地方写成了网址',
      'no-bridge-flag': '启动 Studio 时没有带 --mcp-stdio',
    }[problem];
    return server === undefined
      ? { summary: `${z.who(f)} 无法使用 ${f.file} 中的 NarraLeaf 连接配置：${why}`, remedy: z.repair(f, w) }
      : {
          summary: `另一个服务器“${server}”的连接配置有误，导致 ${z.who(f)} 拒绝读取整个 ${f.file}：${why}`,
          remedy: `请修正或删除该文件中的“${server}”，然后重启 ${z.who(f)}`,
        };
  },
  'bridge.executable-missing': (f, w) => ({
    summary: {
      missing: `${f.file} 要启动 ${f.details.command}，但那里没有程序`,
      'command-line': `${f.file} 的 command 里带有引号或选项，这里只能写程序的路径`,
      'not-on-path': `${f.file} 要启动 ${f.details.command}，但它没有安装，或不在 PATH 中`,
      'not-executable': `${f.file} 要启动 ${f.details.command}，但它没有执行权限`,
      temporary: `${f.file} 从一个随时会消失的临时位置启动 Studio：${f.details.command}`,
      backslashes: `${f.file} 中的路径 ${f.details.command} 会被读错，这里的每个反斜杠都要写两遍`,
    }[f.details.problem],
    remedy: z.repair(f, w),
  }),
  'bridge.user-data-dir': (f, w) => ({
    summary: {
      present: `${f.file} 给桥接程序加了 --user-data-dir，所以它无法自动打开 Studio`,
      'other-profile': `${f.file} 中的桥接程序指向 Studio 的另一个用户数据文件夹：${f.details.found}`,
      absent: `${f.file} 中的桥接程序读取的是默认的用户数据文件夹，而不是你指定的那个`,
    }[f.details.problem],
    remedy: f.fixable ? z.fix(f, w) : '使用 Agent 之前，请先手动打开 Studio',
  }),
};

/** What is wrong with one entry. */
export const entryFindings: Catalog<FindingTexts<EntryFaultId>> = {
  en: sayingWhenIdle(en, '. That entry is not the one used in this folder'),
  ja: sayingWhenIdle(ja, '。このフォルダーでは、この接続設定は使われていません'),
  zh: sayingWhenIdle(zh, '。当前文件夹没有使用这条连接配置'),
};

/** A fault that would be a failure is only a warning while that entry is not the one in use, and the text says so. */
function sayingWhenIdle(texts: typeof en, remark: string): typeof en {
  const write = (finding: Told<EntryFaultId>, wording: Wording): FindingText => {
    const text = (texts[finding.id] as (finding: Told<EntryFaultId>, wording: Wording) => FindingText)(
      finding,
      wording,
    );
    const isIdle = finding.status === 'warn' && finding.id !== 'bridge.user-data-dir';
    return isIdle ? { ...text, summary: text.summary + remark } : text;
  };
  return { ...texts, ...Object.fromEntries(Object.keys(texts).map((id) => [id, write])) };
}
