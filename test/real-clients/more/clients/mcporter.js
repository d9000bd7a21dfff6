export default {
  install: { npm: 'mcporter', version: '0.12.3', command: 'mcporter', node: 24 },
  snippet: { file: '.mcporter/mcporter.json' },
  ask: { args: ['list', 'narraleaf', '--json', '--no-oauth'], yes: /"status": "ok"/ },
  // MCPorter has no AI model, so its test turn is one `mcporter call` command, run as an agent would run it.
  turn: {
    start: ({ start }) => start(['call', 'narraleaf.build', '--no-oauth']),
    steps: () => [],
  },
};
