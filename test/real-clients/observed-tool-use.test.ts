import { expect, test } from 'vitest';
import { TOOL_USE_ROWS } from '../clients/observed/tool-use/index.ts';
import { makeBench } from './support/bench.ts';
import { expectExplainedAs } from './support/explained.ts';

/** Each verdict's text in a tool result. `asks`: the client wanted the user's approval, but ran unattended. */
const RESULTS = {
  allowed: /is done\./,
  asks: /haven't granted it yet|interactive approval is unavailable|no interactive user response/,
  refused: /don't ask mode|approval policy is never|specified a rule which prevents/,
};

// These take long, and change only with the clients' versions.
test.runIf(process.env.NARRALEAF_OBSERVED).each(TOOL_USE_ROWS)(
  '$client offers the recorded tools with $title',
  async ({ client, scenario, server, offered, tool, verdict }) => {
    const bench = await makeBench();
    // With nobody to ask, Gemini CLI offers only the tools that are approved.
    const approve = client === 'gemini';
    const turn = await bench.turn(client, { ...bench.layOut(scenario), server, tool, approve });
    expect(new Set(turn.offered)).toEqual(new Set(offered));
    expect(Object.keys(RESULTS).find((each) => RESULTS[each].test(turn.result ?? ''))).toBe(verdict);
    if (verdict === 'refused') await expectExplainedAs(bench.home, turn.result, 'client.calls-refused');
  },
);
