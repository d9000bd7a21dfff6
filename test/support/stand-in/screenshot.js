import { createRequire } from 'node:module';

/**
 * Makes a fake screenshot: a grey 16:9 PNG, `maxSize` pixels wide, up to Studio's limit of 4,096. The PNG is
 * uncompressed, at one byte per pixel (0.9 MB at a width of 1,280). We do not know how large Studio's real ones are.
 */
export function screenshot(maxSize) {
  // zlib is loaded here, since most tests take no screenshot and every test waits for the stand-in to start.
  const { crc32, deflateSync } = createRequire(import.meta.url)('node:zlib');
  const width = Math.min(Math.max(maxSize, 64), 4096);
  const height = Math.round((width * 9) / 16);
  const rowWithFilterByte = Buffer.alloc(width + 1, 0x80).fill(0, 0, 1);
  const chunk = (type, data) => {
    const body = Buffer.concat([Buffer.from(type), data]);
    return [uint32(data.length), body, uint32(crc32(body))];
  };
  const png = Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    ...chunk('IHDR', Buffer.concat([uint32(width), uint32(height), Buffer.from([8, 0, 0, 0, 0])])),
    ...chunk('IDAT', deflateSync(Buffer.alloc((width + 1) * height, rowWithFilterByte), { level: 0 })),
    ...chunk('IEND', Buffer.alloc(0)),
  ]);
  return { type: 'image', mimeType: 'image/png', data: png.toString('base64') };
}

function uint32(value) {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}
