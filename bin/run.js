#!/usr/bin/env node
require('./node-version.js').refuseOldNode();

void require('./bundle.js').loadBundle().main();
