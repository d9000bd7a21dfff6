import { FORMS, holding } from '../../../support/scenario.ts';
import { BUILT_IN } from '../../../support/stand-in/tools.js';
import { withConfig } from '../rows.ts';

// Each row records which tools a real client offered the model, and whether it allowed a call. `npm test` checks that
// our code predicts this, and `npm run test:clients -- --observed` checks that the real clients still do it.

const NAMES = BUILT_IN.map(({ name }) => name);

/** Expects the client to offer every tool, and a call to `tool` to get `verdict`: `allowed`, `asks` or `refused`. */
export const call = (verdict, tool = 'build') => ({ offered: NAMES, tool, verdict });
export const only = (...offered) => ({ offered });
export const without = (pattern) => ({ offered: NAMES.filter((name) => !pattern.test(name)) });
/** Expects the client to offer the model no tools, and `doctor` to fail with only the finding id `failure`. */
export const none = (failure) => ({ offered: [], failure });

export const ALL = { offered: NAMES };
export const HIDDEN = none('client.tools-hidden');

/** Returns the functions that build test cases for `client`, each starting from a working config. */
export function rowsOf(client) {
  // Builds a test case that expects `seen`. `top` adds keys to the config's top level, `entry` adds keys to Studio's
  // server entry, and `text` replaces the whole config file.
  const row = (seen, title, { top, entry, text, server, ...place } = {}) => {
    const config = text ?? { ...holding(client, { ...FORMS[client].http(), ...entry }), ...top };
    return { client, title, server, scenario: withConfig(client, config, place), ...seen };
  };
  const having = (seen, entry, top = {}) =>
    row(seen, `${JSON.stringify(entry)} and ${JSON.stringify(top)}`, { entry, top });
  const named = (name, server) =>
    row(ALL, `the name "${name}"`, { server, top: { [FORMS[client].key]: { [name]: FORMS[client].http() } } });
  return { row, having, named };
}
