import { once } from 'node:events';
import { createServer } from 'node:http';
import sirv from 'sirv';

/** Serves a folder on a free loopback port. `onRequest` hears of every request, those of workers too. */
export async function serve(folder, onRequest) {
  const server = createServer(sirv(folder, { dev: true })).listen(0, '127.0.0.1');
  if (onRequest) server.on('request', onRequest);
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    close: () => void server.close().closeAllConnections(),
  };
}
