// A no-op stub for the `debug` package. With DEBUG=* set, oclif would use it to print the command line unmasked.
module.exports = (/** @type {string} */ namespace) => Object.assign(() => {}, { namespace, extend: module.exports });
