import fs from 'node:fs';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { copyProblemText, relayCopyProblem } from '../../src/workflows/changing/relay-trial.ts';
import { contextIn } from '../support/changes.ts';
import { makeHome } from '../support/home.ts';

afterEach(() => void vi.restoreAllMocks());

describe.skipIf(process.platform === 'win32')(
  "with a shell script as a Node.js that finds the relay's copy held",
  () => {
    const REFUSE = 'echo "Error: EBUSY: resource busy or locked, open" >&2; exit 1';

    async function tryCopy(script) {
      const home = makeHome();
      const node = home.write('node', `#!/bin/sh\n${script}`);
      fs.chmodSync(node, 0o755);
      vi.spyOn(process, 'execPath', 'get').mockReturnValue(node);
      const context = { ...contextIn(home), run: {} };
      const problem = await relayCopyProblem(context, { dryRun: false });
      expect(fs.readdirSync(home.dir, { recursive: true }).filter((name) => name.includes('trial'))).toEqual([]);
      return problem && copyProblemText(context, problem);
    }

    test('the trial waits for a scanner that lets go', async () => {
      const script = `if [ ! -e "$HOME/tried" ]; then : > "$HOME/tried"; ${REFUSE}; fi; echo '{"result":{"tools":[]}}'`;
      expect(await tryCopy(script)).toBeUndefined();
    });

    test('the trial names a scanner that does not', async () => {
      let now = 0;
      vi.spyOn(performance, 'now').mockImplementation(() => (now += 4000));
      expect(await tryCopy(REFUSE)).toMatch(/virus scanner, is keeping its file in ~.+ open/);
    });
  },
);
