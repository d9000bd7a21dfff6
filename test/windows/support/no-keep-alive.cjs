// Loaded into the clients that run on Node.js. Wine 8 refuses TCP keep-alive, and that makes every `fetch` fail.
require('node:net').Socket.prototype.setKeepAlive = function () {
  return this;
};
