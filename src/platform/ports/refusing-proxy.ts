import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

const MAX_BODY_CHARACTERS = 8 * 1024 * 1024;

/**
 * Runs `work` with the URL of a loopback server that rejects every request, both as an HTTP server and as a proxy.
 * `onBody` receives each request's body before the rejection.
 */
export async function withRefusingProxy<Value>(
  work: (url: string) => Promise<Value>,
  onBody?: (body: string) => void,
): Promise<Value> {
  // Send an HTTP error instead of dropping the connection, which would make the agent app retry.
  const server = createServer((request, response) => {
    let body = '';
    request.setEncoding('utf8').on('data', (text: string) => {
      if (body.length < MAX_BODY_CHARACTERS) body += text;
    });
    request.on('end', () => {
      onBody?.(body);
      response.writeHead(400).end();
    });
  });
  server.on('connect', (_, socket) => socket.on('error', () => {}).end('HTTP/1.1 403 Forbidden\r\n\r\n'));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  try {
    return await work(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
  } finally {
    server.close().closeAllConnections();
  }
}
