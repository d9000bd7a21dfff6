// Draws docs/demo.svg, the README's picture, from the first `doctor` report that scripts/demo.js prints.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { root } from './root.js';

/** @type {Record<string, string>} */
const MARK_COLOURS = { '✔': '#4ec97b', '✖': '#f47067', '!': '#e3b341', i: '#58c4dc' };
const [CHARACTER, LINE, MARGIN] = [7.9, 18, 16];

const output = execFileSync(process.execPath, [path.join(root, 'scripts', 'demo.js'), '--lang', 'en'], {
  encoding: 'utf8',
});
const lines = (/^\$ narraleaf doctor\n[^]*?(?=\n\$ )/m.exec(output)?.[0] ?? '').trimEnd().split('\n');
const width = Math.ceil(Math.max(...lines.map(({ length }) => length)) * CHARACTER) + 2 * MARGIN;
const height = lines.length * LINE + 2 * MARGIN;

fs.writeFileSync(
  path.join(root, 'docs', 'demo.svg'),
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" font-family="Consolas, Menlo, monospace" font-size="13" fill="#d8dee9" xml:space="preserve">
<rect width="100%" height="100%" rx="8" fill="#1f242c"/>
${lines.map(drawLine).join('\n')}
</svg>
`,
);

/** @type {(line: string, index: number) => string} */
function drawLine(line, index) {
  const text = line
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replace(/(?<=^ {2})[✔✖!i](?= )/, (mark) => `<tspan fill="${MARK_COLOURS[mark]}">${mark}</tspan>`)
    .replace(/\[[\w.-]+\]$/, '<tspan fill="#8b949e">$&</tspan>');
  const isHeading = /^\S/.test(line) && lines[index + 1]?.startsWith(' ');
  return `<text x="${MARGIN}" y="${MARGIN + (index + 0.8) * LINE}"${isHeading ? ' font-weight="bold"' : ''}>${text}</text>`;
}
