import { STRICT_JSON } from '../../../../model/syntax.ts';
import type { Host } from '../../../../platform/host.ts';
import { appDataDir, inAppData, localDataDir, pathsOf } from '../../../../platform/paths.ts';
import { claudePackageDirs } from '../../../../platform/windows/claude-package.ts';
import { keptByRepairs } from '../../../client-files.ts';
import { defineClient } from '../../../define-client.ts';
import { COMMON_KEYS } from '../../../dialects/common.ts';
import { invalid } from '../../../entry.ts';
import { sourceMaker } from '../../../places.ts';
import { transportOf } from '../../../reading/dialect.ts';
import type { Reader } from '../../../reading/reader.ts';
import type { Server } from '../../../resolving/server.ts';
import type { Block } from '../../../source.ts';
import { isClaudeDesktop } from '../../claude-process.ts';
import { EXTENSIONS_FOLDER, extensionSources, SETTINGS_FOLDER, SWITCH_KEY, switchedOffBlock } from './extension.ts';
import { desktopLog } from './log.ts';

const CONFIG_NAME = 'claude_desktop_config.json';
const SERVERS_POLICY = 'isLocalDevMcpEnabled';
const EXTENSIONS_POLICY = 'isDesktopExtensionEnabled';
const POLICY_KEYS = ['HKLM', 'HKCU'].map((hive) => `${hive}\\SOFTWARE\\Policies\\Claude`);
const PROCESS = { name: /^claude(?:-desktop|\.exe)?$/i, isIt: isClaudeDesktop, staysInTray: true };
const source = sourceMaker('claude-desktop', STRICT_JSON, ['mcpServers']);

export const claudeDesktop = defineClient({
  id: 'claude-desktop',
  name: 'Claude Desktop',
  knownFrom: { read: 'documents' },
  unconfirmed: ['extensions'],
  publicNames: {
    pathNames: [
      'Claude',
      'Claude-3p',
      'Claude_pzs8sxrjxfjjc',
      CONFIG_NAME,
      EXTENSIONS_FOLDER,
      SETTINGS_FOLDER,
      'manifest.json',
    ],
    keys: [SERVERS_POLICY, EXTENSIONS_POLICY, SWITCH_KEY],
  },
  installPaths: (host) => [usualDir(host), thirdPartyDir(host), ...claudePackageDirs(host)],
  // Users report that Claude Desktop's Cowork feature appears in Studio's log as `local-agent-mode-SERVER`.
  logName: /^(?:claude[- ](?:ai|desktop)|local-agent-mode-)/i,
  log: desktopLog,
  process: PROCESS,
  noCallCauses: ['tool-switches'],
  dialect: {
    transport: (raw) =>
      raw.command === undefined && Object.keys(raw).some((key) => /url$/i.test(key))
        ? invalid('stdio-only')
        : transportOf(COMMON_KEYS, raw, 'stdio'),
    http: undefined,
  },
  toolUse: {
    // Claude Desktop's users report the error "Tool result is too large. Maximum size is 1MB."
    maxResultBytes: 1_000_000,
    // Users report that Claude Desktop ends a tool call after either 60 s or 4 min. We assume the shorter time. No
    // setting changes this timeout.
    callLimit: { defaults: { stdio: 60_000 }, alsoReportedMs: 240_000, knownBy: 'reported' },
    uploadsSkills: true,
  },
  sources: (reader) => [...extensionSources(reader, dataDirs(reader)), source('user', configFile(reader))],
  destinations: (reader) => ({ user: source('user', configFile(reader)) }),
  unreadFiles: (reader) => [
    ...[...usualConfigFiles(reader.host), ...thirdPartyConfigFiles(reader.host)].map((file) =>
      keptByRepairs(source('user', file)),
    ),
    source('user', pathsOf(reader.host).resolve(configFile(reader), '..', 'config.json')),
  ],
  block,
  wrongScreenWarning: {
    en: "Claude Desktop's Connectors page cannot reach this computer: it connects from the internet. If you added Studio's address there, remove it",
    ja: 'Claude Desktop の「コネクタ」画面はインターネット側から接続するため、このパソコンには届きません。Studio のアドレスを追加していたら削除してください',
    zh: 'Claude Desktop 的“连接器”（Connectors）页面是从互联网发起连接的，访问不到这台电脑。如果在那里添加过 Studio 的地址，请删除',
  },
  registryKeys: POLICY_KEYS,
  splitsArguments: true,
  mustQuit: PROCESS,
});

function usualDir(host: Host): string {
  return inAppData(host, 'Claude');
}

function usualConfigFiles(host: Host): string[] {
  const paths = pathsOf(host);
  const copies = claudePackageDirs(host).map((dir) => paths.join(dir, 'LocalCache', 'Roaming', 'Claude'));
  return [...copies, usualDir(host)].map((dir) => paths.join(dir, CONFIG_NAME));
}

function thirdPartyDir(host: Host): string {
  return pathsOf(host).join(host.platform === 'win32' ? localDataDir(host) : appDataDir(host), 'Claude-3p');
}

/**
 * Possible paths of Claude Desktop's config when the app is set to use third-party models. On Windows, older versions
 * of the app kept this config under `AppData\Roaming` instead of `AppData\Local`.
 */
function thirdPartyConfigFiles(host: Host): string[] {
  const paths = pathsOf(host);
  const earlier = usualConfigFiles(host).map((file) => paths.resolve(file, '..', '..', 'Claude-3p'));
  return [...new Set([thirdPartyDir(host), ...earlier])].map((dir) => paths.join(dir, CONFIG_NAME));
}

function configFile(reader: Reader): string {
  const { host } = reader;
  // Picks the first config file that exists. The lists put the copy in the app's MSIX package first, because Windows
  // redirects the app to that copy if it exists.
  const firstExisting = (files: string[]): string =>
    files.find((file) => host.files.info(file)) ?? files[0] ?? CONFIG_NAME;
  const usual = firstExisting(usualConfigFiles(host));
  const thirdParty = firstExisting(thirdPartyConfigFiles(host));
  const mode = reader.settings(thirdParty).deploymentMode ?? reader.settings(usual).deploymentMode;
  return mode === '3p' ? thirdParty : usual;
}

function dataDirs(reader: Reader): string[] {
  const usual = usualConfigFiles(reader.host);
  const files = usual.includes(configFile(reader)) ? usual : thirdPartyConfigFiles(reader.host);
  return files.map((file) => pathsOf(reader.host).dirname(file));
}

function block(reader: Reader, { top }: Server): Block | undefined {
  if (!top.source.isExtension) return policyBlock(reader, SERVERS_POLICY);
  return policyBlock(reader, EXTENSIONS_POLICY) ?? switchedOffBlock(reader, dataDirs(reader), top.source);
}

/**
 * Finds an administrator's policy that forbids MCP servers or extensions in Claude Desktop. In the Windows registry,
 * per-user (HKCU) policies apply only if there are no machine-wide (HKLM) ones.
 */
function policyBlock(reader: Reader, policy: string): Block | undefined {
  const file = '/etc/claude-desktop/managed-settings.json';
  const places =
    reader.host.platform === 'linux'
      ? [{ file, values: reader.settings(file) }]
      : POLICY_KEYS.map((key) => ({ file: key, values: reader.registry(key) }));
  const place = places.find(({ values }) => Object.keys(values).length > 0);
  const isOff = [0, '0', false, 'false'].some((each) => each === place?.values[policy]);
  return isOff ? { reason: 'policy', file: place?.file, key: policy } : undefined;
}
