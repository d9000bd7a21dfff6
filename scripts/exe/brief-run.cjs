/**
 * V8 makes machine code of a function or a pattern after a few uses, and `doctor` is over before that pays. Code that
 * does get hot, as on a large config, still reaches the optimising compiler. A module of Node's that loads later
 * loses its code cache, which costs a repair or a failing run on Linux less than the flags save.
 *
 * V8 complains on stderr of a flag that it does not know. So only the executable sets these: it brings its own Node.js.
 */
exports.BRIEF_RUN = '--no-sparkplug --no-regexp-peephole-optimization --regexp-tier-up-ticks=200';
