// Offsets from Microsoft's description of the PE format, for a 64-bit file.
const PE_HEADER_POINTER = 0x3c;
const OPTIONAL_HEADER = 24;
const PE32_PLUS = 0x20b;
const CHECKSUM = 64;
const CERTIFICATE_TABLE = 144;

/**
 * Any change to node.exe breaks Node's signature, and a broken signature marks a file as tampered with.
 * @param {Buffer} exe
 * @returns {Buffer}
 */
export function withoutSignature(exe) {
  const header = exe.readUInt32LE(PE_HEADER_POINTER) + OPTIONAL_HEADER;
  if (exe.readUInt16LE(header) !== PE32_PLUS) throw new Error('node.exe is not a 64-bit Windows program.');

  const start = exe.readUInt32LE(header + CERTIFICATE_TABLE);
  const size = exe.readUInt32LE(header + CERTIFICATE_TABLE + 4);
  if (size === 0) return exe;
  if (start + size !== exe.length) throw new Error('The signature of node.exe is not at the end of the file.');

  const unsigned = Buffer.from(exe.subarray(0, start));
  unsigned.writeBigUInt64LE(0n, header + CERTIFICATE_TABLE);
  unsigned.writeUInt32LE(0, header + CHECKSUM);
  return unsigned;
}
