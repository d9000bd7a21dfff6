import type { PortProxyRule } from './netsh.ts';

// These Windows commands need administrator rights. This program only shows them to the user, and never runs them.

/** Resets Windows' dynamic port range to its default. Ports already reserved stay so until the next reboot. */
export const RESTORE_DYNAMIC_RANGE = 'netsh int ipv4 set dynamicport tcp start=49152 num=16384';

/**
 * Builds the netsh command that stops Hyper-V from reserving a port. Programs can still bind the port afterwards. The
 * command fails if the port is in use.
 */
export function excludePortCommand(port: number): string {
  return `netsh int ipv4 add excludedportrange tcp startport=${port} numberofports=1 store=persistent`;
}

/**
 * The commands that free a port that Windows has reserved. They stop the WinNAT service for a moment, which interrupts
 * networking in WSL and Docker.
 */
export function reclaimCommands(port: number): string[] {
  return ['net stop winnat', excludePortCommand(port), 'net start winnat'];
}

export function deleteRuleCommand({ listenAddress, listenPort, connectAddress }: PortProxyRule): string {
  const table = connectAddress.includes(':') ? 'v4tov6' : 'v4tov4';
  return `netsh interface portproxy delete ${table} listenport=${listenPort} listenaddress=${listenAddress}`;
}
