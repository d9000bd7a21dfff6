import type { JsonObject } from '../model/json.ts';
import type { Env, Host } from '../platform/host.ts';
import type { Reader } from './reading/reader.ts';
import type { Server } from './resolving/server.ts';

/** How to make a client try its one server in a throw-away home, with no login and no real model. */
export type ConnectionTest = ListingTest | TurnTest;

interface TestRun {
  readonly args: readonly string[];
  /** More arguments, given the path of the client's user file. */
  readonly fileArgs?: (file: string) => string[];
  /** Lines of JSON for the client's stdin. */
  readonly messages?: readonly object[];
  /** Variables that keep the client in `home` and off the network. The URL `refusing` refuses every request. */
  readonly env: (home: string, refusing: string) => Env;
  /** What the client's user file holds besides the entry, for a run in `folder`. */
  readonly settings?: (host: Host, folder: string, refusing: string) => JsonObject;
  /** Files to create in the client's working folder. */
  readonly files?: Readonly<Record<string, string>>;
  /** Other files for the throw-away home, by their paths in it. */
  readonly homeFiles?: (refusing: string) => Readonly<Record<string, string>>;
  readonly loadTest?: LoadTest;
}

/** A command that reports on the server `narraleaf`. It shows only whether the client connects. */
interface ListingTest extends TestRun {
  /** Whether the output says that the server connected; undefined until it says. The exit status is 0 either way. */
  readonly connects: (stdout: string, stderr: string) => boolean | undefined;
}

/** A test that sends a prompt to a fake model, whose request shows which tools the client offers. */
export interface TurnTest extends TestRun {
  /** The prefix that the client gives the names of a server's tools. */
  readonly toolPrefix: (server: string) => string;
  /** The entry's tool filters, which are copied into the throw-away home. */
  readonly filterKeys?: readonly string[];
  /** Copies the author's other tool rules. Pick them key by key, so that no key that names a command is copied. */
  readonly rules?: (reader: Reader, server: Server, folder?: string) => CarriedRules;
}

export interface CarriedRules {
  /** The name by which these rules know the server. */
  readonly name: string;
  /** Settings to add to the client's user file. */
  readonly settings?: JsonObject;
  /** Files to create, by their paths in the throw-away home. */
  readonly files?: Readonly<Record<string, string>>;
}

/** A command that loads the user file and starts nothing. It is given a copy of the real one, less its servers. */
interface LoadTest {
  readonly args: readonly string[];
  /** Finds, in the client's error output, the dotted key of the setting that it refused. */
  readonly refusedKey: (stderr: string) => string | undefined;
}
