/**
 * Text from the output of Windows tools (netsh, netstat, tasklist) in English. Other languages follow. `outputs` turns
 * each language's text into the bytes that the tool would write to a pipe.
 */
const english = {
  excluded: ['Protocol tcp Port Exclusion Ranges', 'Start Port    End Port', '* - Administered port exclusions.'],
  dynamic: ['Protocol tcp Dynamic Port Range', 'Start Port      ', 'Number of Ports '],
  portproxy: ['Listen on ipv4:             Connect to ipv4:', 'Address         Port        Address         Port'],
  netstat: ['Active Connections', 'Proto  Local Address          Foreign Address        State           PID'],
  states: ['LISTENING', 'ESTABLISHED'],
  memory: '84,120 K',
  program: 'demo app.exe',
};

const japanese = {
  ...english,
  excluded: ['プロトコル tcp ポート除外範囲', '開始ポート    終了ポート', '* - 管理されている除外ポート。'],
  dynamic: ['プロトコル tcp の動的ポートの範囲', '開始ポート      ', 'ポート数        '],
  portproxy: ['ipv4 をリッスンする:         ipv4 に接続する:', english.portproxy[1]],
  netstat: ['アクティブな接続', 'プロトコル  ローカル アドレス      外部アドレス           状態            PID'],
  program: '予定表ソフト.exe',
};

const chinese = {
  ...english,
  excluded: ['协议 tcp 端口排除范围', '开始端口    结束端口', '* - 管理的端口排除。'],
  dynamic: ['协议 tcp 动态端口范围', '启动端口        ', '端口数          '],
  portproxy: ['侦听 ipv4:                 连接到 ipv4:', '地址            端口        地址            端口'],
  netstat: ['活动连接', '协议  本地地址          外部地址        状态           PID'],
  program: '网盘助手.exe',
};

// The German text in `dynamic` and `portproxy` is a guess. It was not copied from a real PC.
const german = {
  excluded: [
    'Portausschlussbereiche für das Protokoll "tcp"',
    'Startport     Endport',
    '* - Verwaltete Portausschlüsse.',
  ],
  dynamic: ['Protokoll tcp Dynamischer Portbereich', 'Startport       ', 'Anzahl von Ports '],
  portproxy: [
    'Abfragen auf ipv4:          Verbinden mit ipv4:',
    'Adresse         Anschluss   Adresse         Anschluss',
  ],
  netstat: ['Aktive Verbindungen', 'Proto  Lokale Adresse         Remoteadresse          Status           PID'],
  states: ['ABHÖREN', 'HERGESTELLT'],
  memory: '84.120 K',
  program: 'Bücher.exe',
};

export const ENGLISH = outputs('English', english, 437);
export const JAPANESE = outputs('Japanese (CP932)', japanese, 932);
export const LOCALES = [
  ENGLISH,
  JAPANESE,
  outputs('Japanese (UTF-8)', japanese, 65_001, Buffer.from),
  outputs('Chinese (GBK)', chinese, 936),
  outputs('German (CP850)', german, 850),
];

function outputs(name, words, codePage, encode = (text) => inCodePage(text, codePage)) {
  const lines = (...all) => encode(`${all.flat().join('\r\n')}\r\n`);
  const cells = (row, width) => row.map((cell) => String(cell).padEnd(width)).join(' ');
  return {
    name,
    program: words.program,
    lines,
    chcp: lines(`Active code page: ${codePage}.`),
    /** netsh's excluded port ranges. Rows are `[start, end]`, or `[start, end, '*']` for an administered exclusion. */
    excluded(...rows) {
      const [title, columns, footer] = words.excluded;
      const table = rows.map((row) => `     ${cells(row, 11)}`);
      return lines('', title, '', columns, '----------    --------', table, '', footer, '');
    },
    dynamic(start, count) {
      const [title, first, number] = words.dynamic;
      return lines('', title, '-'.repeat(33), `${first}: ${start}`, `${number}: ${count}`, '');
    },
    /** Fake output of netsh's port proxy list. Rows are `[listenAddress, listenPort, connectAddress, connectPort]`. */
    portproxy(...rows) {
      const [title, columns] = words.portproxy;
      const rule = '--------------- ----------  --------------- ----------';
      return rows.length === 0
        ? lines('')
        : lines(
            '',
            title,
            '',
            columns,
            rule,
            rows.map((row) => cells(row, 15)),
            '',
          );
    },
    /** Fake `netstat` output. Each row is a TCP socket: `[localAddress, foreignAddress, pid]`. */
    netstat(...rows) {
      const table = rows.map(([local, foreign, pid]) => {
        const state = words.states[foreign.endsWith(':0') ? 0 : 1];
        return `  TCP    ${cells([local, foreign, state], 22)} ${pid}`;
      });
      return lines('', words.netstat[0], '', `  ${words.netstat[1]}`, table, '  UDP    0.0.0.0:4300    *:*    1560');
    },
    /** Fake `tasklist` output in CSV format. Each row is a process: `[name, pid]`. */
    tasklist: (...rows) => lines(rows.map(([image, pid]) => `"${image}","${pid}","Console","1","${words.memory}"`)),
  };
}

/**
 * Encodes text in a Windows code page. Node.js cannot encode Shift JIS or GBK, so the lookup table is built by decoding
 * every two-byte sequence.
 */
function inCodePage(text, codePage) {
  const table = new Map(Object.entries({ ü: [0x81], Ö: [0x99] }));
  const encoding = { 932: 'shift_jis', 936: 'gbk' }[codePage];
  const decoder = encoding && new TextDecoder(encoding);
  for (let pair = 0xfefe; decoder && pair >= 0x8140; pair--) {
    const bytes = [pair >> 8, pair & 0xff];
    table.set(decoder.decode(Uint8Array.from(bytes)), bytes);
  }
  return Buffer.from(
    Array.from(text).flatMap((letter) => (letter < '\x80' ? letter.charCodeAt(0) : table.get(letter))),
  );
}
