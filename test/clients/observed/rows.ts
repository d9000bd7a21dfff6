import { FORMS, GEMINI_TRUST, HOME, holding } from '../../support/scenario.ts';

// What the real clients were seen to do. A row is a scenario and, for each client in the order below, whether it
// connected (y), did not (n) or was not tried (-). `npm test` checks that our code predicts these results, and `npm run
// test:clients -- --observed` checks that the real clients still give them.

export const REAL_CLIENTS = ['claude-code', 'codex', 'opencode', 'gemini', 'copilot'];

/**
 * Returns a test case for each real client. `verdicts` has one character per client: `y` (connects), `n` (does not) or
 * `-` (skip). `build` returns the scenario for a client.
 */
export function row(verdicts, title, build) {
  return REAL_CLIENTS.flatMap((client, index) =>
    verdicts[index] === '-'
      ? []
      : [{ client, title, connects: verdicts[index] === 'y', scenario: { client, ...build(client, FORMS[client]) } }],
  );
}

/** A scenario whose user-level config file holds `entry`, beside the other servers in `neighbours`. */
export function withEntry(client, entry, { neighbours, files, ...more } = {}) {
  return withConfig(client, holding(client, entry, neighbours), { files, ...more });
}

/** A scenario in which the client's user-level config file holds `config`. */
export function withConfig(client, config, { files, ...more } = {}) {
  return { files: { ...(client === 'gemini' && GEMINI_TRUST), [FORMS[client].user]: config, ...files }, ...more };
}

/** Returns `files` plus the settings that make the client trust `folder`. */
export function trusting(client, folder, files) {
  const path = `${HOME}/${folder}`;
  const { user } = FORMS[client];
  const withRecord = (record) => ({
    [user]: {
      ...files[user],
      projects: { ...files[user]?.projects, [path]: { ...files[user]?.projects?.[path], ...record } },
    },
  });
  const added = {
    'claude-code': () => withRecord({ hasTrustDialogAccepted: true }),
    codex: () => withRecord({ trust_level: 'trusted' }),
    opencode: () => ({}),
    gemini: () => ({ '.gemini/trustedFolders.json': { [path]: 'TRUST_FOLDER' } }),
    copilot: () => ({ '.copilot/config.json': { trustedFolders: [path] } }),
  }[client]();
  return { ...files, ...added };
}

export const CLAUDE_APPROVAL = { '.claude/settings.json': { enableAllProjectMcpServers: true } };
