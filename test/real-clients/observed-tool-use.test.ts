import { expect, test } from 'vitest';
import { TOOL_USE_ROWS } from '../clients/observed/tool-use/index.ts';
import { makeBench } from './support/bench.ts';
import { expectExplainedAs } from './support/explained.ts';

/**
 * Patterns that tell from a tool call's result whether the client allowed the call, refused it, or wanted to ask the
 * user for approval (`asks`) but was running unattended.
 */
const RESULTS = {
  allowed: /is done\./,
  asks: /haven't granted it yet|interactive approval is unavailable|no interactive user response/,
  refused: /don't ask mode|approval policy is never|specified a rule which prevents/,
};

// Runs only if NARRALEAF_OBSERVED is set: these tests are slow, and their results change only with a client's version.
test.runIf(process.env.NARRALEAF_OBSERVED).each(TOOL_USE_ROWS)(
  '$client offers the recorded tools with $title',
  async ({ client, scenario, server, offered, tool, verdict }) => {
    const bench = await makeBench();
    // Approve all tools for Gemini CLI, because when it runs unattended it hides unapproved tools from the model.
    const approve = client === 'gemini';
    const turn = await bench.turn(client, { ...bench.layOut(scenario), server, tool, approve });
    expect(new Set(turn.offered)).toEqual(new Set(offered));
    expect(Object.keys(RESULTS).find((each) => RESULTS[each].test(turn.result ?? ''))).toBe(verdict);
    if (verdict === 'refused') await expectExplainedAs(bench.home, turn.result, 'client.calls-refused');
  },
);
