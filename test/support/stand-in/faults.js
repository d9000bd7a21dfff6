/** Ways for a server to go wrong once it has read a request. */
export const FAULTS = {
  hangs: () => {},
  drops: (response) => response.socket.destroy(),
  rubbish: (response) => response.socket.end('\u001B[31m\0 this is not HTTP\r\n\r\n'),
  'web-page': (response) => response.writeHead(200, { 'content-type': 'text/html' }).end('<!doctype html><p>Hello'),
  error: (response) => response.writeHead(500).end(),
  endless(response, status = 200) {
    const chunk = Buffer.alloc(256 * 1024, ' ');
    response.writeHead(status, { 'content-type': 'application/json' }).on('drain', () => response.write(chunk));
    response.write(chunk);
  },
  /** Sends one byte every 100 ms for ever, so that an idle timeout never fires. */
  drips(response) {
    response.writeHead(200, { 'content-type': 'application/json' });
    const timer = setInterval(() => response.write(' '), 100);
    response.on('close', () => clearInterval(timer));
  },
};
