import { crc32, deflateSync } from 'node:zlib';

const GREEN = [0x2f, 0x9e, 0x5b];
const WHITE = [0xff, 0xff, 0xff];

/**
 * The program's icon, a green leaf with a white cross, as a PNG of any size.
 * @param {number} size
 */
export function iconPng(size) {
  const rows = Array.from({ length: size }, (_, row) => [
    0,
    ...Array.from({ length: size }, (_, column) => pixel((column + 0.5) / size, (row + 0.5) / size, size)).flat(),
  ]);
  // The PNG header: width, height, 8 bits per channel, and colour type 6 (RGBA).
  const header = Buffer.concat([number(size), number(size), Buffer.from([8, 6, 0, 0, 0])]);
  return Buffer.concat([
    Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
    chunk('IHDR', header),
    chunk('IDAT', deflateSync(Buffer.from(rows.flat()))),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}

/**
 * Returns the icon's RGBA colour at (x, y), anti-aliased. The leaf shape is the overlap of two circles.
 * @type {(x: number, y: number, size: number) => number[]}
 */
function pixel(x, y, size) {
  /** @param {number} depth */
  const cover = (depth) => Math.min(1, Math.max(0, depth * size + 0.5));
  const leaf = cover(0.68 - Math.max(Math.hypot(x - 0.3, y - 0.3), Math.hypot(x - 0.7, y - 0.7)));
  const [across, down] = [Math.abs(x - 0.5), Math.abs(y - 0.5)];
  const cross = cover(Math.min(0.0625 - Math.min(across, down), 0.22 - Math.max(across, down)));
  return [
    ...GREEN.map((part, index) => Math.round(part + ((WHITE[index] ?? 0) - part) * cross)),
    Math.round(leaf * 255),
  ];
}

/** @type {(name: string, data: Buffer) => Buffer} */
function chunk(name, data) {
  const body = Buffer.concat([Buffer.from(name), data]);
  return Buffer.concat([number(data.length), body, number(crc32(body))]);
}

/** @param {number} value */
function number(value) {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}
