import { FORMS, GEMINI_TRUST, HOME, holding } from '../../support/scenario.ts';

// What the real clients were seen to do. A row is a setup and, for each client in the order below, whether it
// connected (y), did not (n) or was not tried (-). `npm test` holds our rules to these rows, and
// `npm run test:clients -- --observed` holds the rows to the clients.

export const REAL_CLIENTS = ['claude-code', 'codex', 'opencode', 'gemini', 'copilot'];

/** One case for each client that was tried. `build` is given the client's id and its forms. */
export function row(verdicts, title, build) {
  return REAL_CLIENTS.flatMap((client, index) =>
    verdicts[index] === '-'
      ? []
      : [{ client, title, connects: verdicts[index] === 'y', scenario: { client, ...build(client, FORMS[client]) } }],
  );
}

/** A setup with this entry in the user's file, beside `neighbours`. */
export function withEntry(client, entry, { neighbours, files, ...more } = {}) {
  return withConfig(client, holding(client, entry, neighbours), { files, ...more });
}

/** A setup with this as the user's file. */
export function withConfig(client, config, { files, ...more } = {}) {
  return { files: { ...(client === 'gemini' && GEMINI_TRUST), [FORMS[client].user]: config, ...files }, ...more };
}

/** `files` with the client's trust in `folder`. */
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
