// Builds release/narraleaf.mcpb, a Claude Desktop extension that runs `narraleaf relay`, and its checksum file.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { packMcpb } from './mcpb/pack.js';
import { root } from './root.js';

const file = path.join(root, 'release', 'narraleaf.mcpb');
const checksum = `${file}.sha256`;

try {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  await packMcpb(file);
  const hash = createHash('sha256').update(fs.readFileSync(file)).digest('hex');
  fs.writeFileSync(checksum, `${hash}  ${path.basename(file)}\n`);
  for (const made of [file, checksum]) console.log(path.relative('.', made));
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
