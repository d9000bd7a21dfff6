import type { JsonObject } from '../model/json.ts';
import type { Env, Host } from '../platform/host.ts';
import type { Reader } from './reading/reader.ts';
import type { Server } from './resolving/server.ts';

/** How to run a real client in a temporary home to test its connection to Studio, with no login or real model. */
export type ConnectionTest = ListingTest | TurnTest;

interface TestRun {
  readonly args: readonly string[];
  readonly fileArgs?: (file: string) => string[];
  readonly messages?: readonly object[];
  /**
   * Environment variables that confine the client to the temporary `home` and keep it offline. `fakeModelUrl` replaces
   * the model provider's URL, so no real model is called.
   */
  readonly env: (home: string, fakeModelUrl: string) => Env;
  readonly settings?: (host: Host, folder: string, fakeModelUrl: string) => JsonObject;
  readonly files?: Readonly<Record<string, string>>;
  readonly homeFiles?: (fakeModelUrl: string) => Readonly<Record<string, string>>;
  readonly loadTest?: LoadTest;
}

/** A test that runs a client command such as `mcp list`, which shows only whether the client connects to Studio. */
interface ListingTest extends TestRun {
  /**
   * Reads from the command's output whether the client connected to Studio, or returns undefined if the output does not
   * say yet. The exit status is no help, because it is 0 after a failed connection too.
   */
  readonly connects: (stdout: string, stderr: string) => boolean | undefined;
}

/** A test in which the real client sends a prompt to a fake AI model. The request shows which tools the model gets. */
export interface TurnTest extends TestRun {
  readonly toolPrefix: (server: string) => string;
  /** The keys of a server's entry that hide tools, such as `excludeTools`. The test copies them into its own config. */
  readonly filterKeys?: readonly string[];
  /** Copies the user's tool permissions into the test's config. Copy only known keys: others might run a command. */
  readonly rules?: (reader: Reader, server: Server, folder?: string) => CopiedPermissions;
}

export interface CopiedPermissions {
  /** The name that the user's permission rules use for Studio's MCP server. The test config must use this name. */
  readonly name: string;
  readonly settings?: JsonObject;
  readonly files?: Readonly<Record<string, string>>;
}

/**
 * A command that makes the client load its config and do no more. We run it on a copy of the user's config, with the
 * MCP servers removed, to learn whether the client refuses a setting.
 */
interface LoadTest {
  readonly args: readonly string[];
  readonly refusedKey: (stderr: string) => string | undefined;
}
