const WORDS = `scene row page author story chapter picture voice choice ending speaker line menu button layer sound
  reads keeps names shows follows changes opens lists checks draws the a each every its one another before after
  with without beside until`.split(/\s+/);

/** English-looking text of exactly `length` characters that starts with `opening`. The same opening gives the same text. */
export function filler(opening, length) {
  const pick = picker(opening);
  let text = opening;
  while (text.length < length) text += ` The ${Array.from({ length: 12 }, () => pick(WORDS)).join(' ')}.`;
  return `${text.slice(0, length - 1)}.`;
}

const SPEAKERS = ['小葵', '阿莲', '老师'];
const PHRASES = '雨停以后 我们再去 车站旁边 那家书店 灯还亮着 你别着急 信在桌上 明天清早 风从海上 慢慢吹来'.split(' ');

/**
 * Returns `count` distinct lines of Chinese dialogue in Studio's text format. With its newline, each is 35 characters
 * and 77 bytes.
 */
export function chineseRows(count) {
  const pick = picker('rows');
  return Array.from({ length: count }, (_, index) => {
    const id = (Math.imul(index + 1, 0x9e_37_79_b1) >>> 0).toString(16).padStart(8, '0');
    return `${pick(SPEAKERS)}: ${pick(PHRASES)}${pick(PHRASES)} ${pick(PHRASES)}${pick(PHRASES)}。  ⟦${id}⟧`;
  });
}

function picker(seed) {
  let state = Buffer.from(seed).reduce((sum, byte) => Math.imul(sum, 31) + byte, 1);
  return (list) => {
    state = Math.imul(state, 1_103_515_245) + 12_345;
    return list[(state >>> 16) % list.length];
  };
}
