import type { PortProxyRule } from './netsh.ts';

// Windows commands that need an administrator. They are shown to the author, and never run.

/** Resets Windows' dynamic port range to its default. Ports already reserved stay so until the next reboot. */
export const RESTORE_DYNAMIC_RANGE = 'netsh int ipv4 set dynamicport tcp start=49152 num=16384';

/**
 * The command that stops Hyper-V from reserving a port, while programs can still bind it. Fails if the port is in use.
 */
export function setAsideCommand(port: number): string {
  return `netsh int ipv4 add excludedportrange tcp startport=${port} numberofports=1 store=persistent`;
}

/** The commands that take back a reserved port. Stopping WinNAT frees it, but interrupts WSL's and Docker's network. */
export function reclaimCommands(port: number): string[] {
  return ['net stop winnat', setAsideCommand(port), 'net start winnat'];
}

export function deleteRuleCommand({ listenAddress, listenPort, connectAddress }: PortProxyRule): string {
  const table = connectAddress.includes(':') ? 'v4tov6' : 'v4tov4';
  return `netsh interface portproxy delete ${table} listenport=${listenPort} listenaddress=${listenAddress}`;
}
