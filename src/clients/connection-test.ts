import type { JsonObject } from '../model/json.ts';
import type { Env, Host } from '../platform/host.ts';
import type { Reader } from './reading/reader.ts';
import type { Server } from './resolving/server.ts';

/** How to run a real client in a temporary home to test its connection to Studio, with no login or real model. */
export type ConnectionTest = ListingTest | TurnTest;

interface TestRun {
  readonly args: readonly string[];
  /** Extra command-line arguments, given the path of the client's config file in the temporary home. */
  readonly fileArgs?: (file: string) => string[];
  /** Lines of JSON for the client's stdin. */
  readonly messages?: readonly object[];
  /**
   * Environment variables that confine the tested client to the temporary `home` and keep it offline. `refusing` is the
   * URL of a server that rejects every request.
   */
  readonly env: (home: string, refusing: string) => Env;
  /** Settings to write beside the server's entry in the test's config file. The client runs in `folder`. */
  readonly settings?: (host: Host, folder: string, refusing: string) => JsonObject;
  readonly files?: Readonly<Record<string, string>>;
  /** Extra files to create in the test's temporary home: each file's text, by its relative path. */
  readonly homeFiles?: (refusing: string) => Readonly<Record<string, string>>;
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

/** A test that sends a prompt to a fake model, whose request shows which tools the client offers. */
export interface TurnTest extends TestRun {
  readonly toolPrefix: (server: string) => string;
  /** The keys of a server's entry that filter its tools. They are copied into the test's config. */
  readonly filterKeys?: readonly string[];
  /** Copies the author's tool permissions into the test. Copy only known keys: others might name a command to run. */
  readonly rules?: (reader: Reader, server: Server, folder?: string) => CarriedRules;
}

export interface CarriedRules {
  /** The server name that the copied permission rules refer to. */
  readonly name: string;
  /** Settings to add to the client's config file in the test's temporary home. */
  readonly settings?: JsonObject;
  readonly files?: Readonly<Record<string, string>>;
}

/** A client command that only loads its config. It is run on a copy of the author's config with the servers removed. */
interface LoadTest {
  readonly args: readonly string[];
  /** Finds, in the client's error output, the dotted key of the setting that it refused. */
  readonly refusedKey: (stderr: string) => string | undefined;
}
