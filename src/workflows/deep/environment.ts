import type { Env, Host } from '../../platform/host.ts';
import { pathsOf } from '../../platform/paths.ts';

/** The environment variables that a program needs in order to start, such as PATH, DISPLAY and those of nvm. */
const STARTUP_VARIABLES =
  /^(?:PATH(?:EXT)?|SystemRoot|SystemDrive|windir|ComSpec|Program\w+|ProgramFiles\(x86\)|LANG|LC_\w+|USER(?:NAME)?|DISPLAY|WAYLAND_DISPLAY|XAUTHORITY|XDG_RUNTIME_DIR|WSL_\w+|CLAUDE_CODE_GIT_BASH_PATH|(?:VOLTA|NVM|FNM|ASDF|MISE)_(?:\w+_)?(?:HOME|DIR|PATH))$/i;
const OVERRIDE_VARIABLES = /^(?:\w+_proxy|NODE_OPTIONS|ELECTRON_RUN_AS_NODE)$/i;
const LOOPBACK = '127.0.0.1,localhost';

/**
 * The environment for test-running an agent app. It has no login and none of the user's proxies. The app gets a proxy
 * that refuses every request, which blocks the update checks and telemetry that cannot be switched off.
 */
export function throwAwayEnvironment(host: Host, home: string, temp: string, refusingProxy: string): Env {
  const inHome = (...parts: string[]): string => pathsOf(host).join(home, ...parts);
  const proxies = { HTTP_PROXY: refusingProxy, HTTPS_PROXY: refusingProxy, NO_PROXY: LOOPBACK };
  const ofSystem =
    host.platform === 'win32'
      ? { USERPROFILE: home, APPDATA: inHome('AppData', 'Roaming'), LOCALAPPDATA: inHome('AppData', 'Local') }
      : Object.fromEntries(Object.entries(proxies).map(([name, value]) => [name.toLowerCase(), value]));
  return {
    ...Object.fromEntries(Object.entries(host.env).filter(([name]) => STARTUP_VARIABLES.test(name))),
    ...proxies,
    ...ofSystem,
    HOME: home,
    TMPDIR: temp,
    TEMP: temp,
    TMP: temp,
    NO_COLOR: '1',
    DO_NOT_TRACK: '1',
  };
}

export function bridgeEnvironment(host: Host): Env {
  const kept = Object.entries(host.env).filter(([name]) => !OVERRIDE_VARIABLES.test(name));
  return { ...Object.fromEntries(kept), NO_PROXY: LOOPBACK };
}
