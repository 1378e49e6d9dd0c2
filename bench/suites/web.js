'use strict';
const { once } = require('node:events');
const http = require('node:http');
const querystring = require('node:querystring');
const url = require('node:url');
const zlib = require('node:zlib');

const MB = 2 ** 20;

const repeat = (count, work) => () => {
  let total = 0;
  for (let i = 0; i < count; i++) total += work(i).length;
  return total;
};

// `makeHandler` runs before the timing starts. The server is in the same process.
const withServer = (makeHandler, work) => ({
  async setup() {
    const server = http.createServer(makeHandler()).listen(0, '127.0.0.1');
    await once(server, 'listening');
    return server;
  },
  run: (server) => work(`http://127.0.0.1:${server.address().port}/`),
  teardown(server) {
    server.close();
    server.closeAllConnections();
  },
});

const inLanes = (count, lanes, request) => (address) => {
  let left = count;
  const lane = async () => {
    while (left-- > 0) await request(address);
  };
  return Promise.all(Array.from({ length: lanes }, lane));
};

const serve = (makeBody, headers) => () => {
  const body = makeBody();
  return (request, response) => response.writeHead(200, { 'content-length': body.length, ...headers }).end(body);
};
const drain = () => (request, response) => request.resume().on('end', () => response.end('{"ok":true}'));
const records = () =>
  JSON.stringify(Array.from({ length: 20_000 }, (_, id) => ({ id, name: `item ${id * 7919}`, tags: ['a', 'b'] })));

const addresses = [
  'https://www.example.com/',
  'https://shop.example.org:8443/catalog/items/42?colour=red&size=m#reviews',
  'http://127.0.0.1:3000/api/v1/users?page=2',
  'HTTPS://Docs.Example.net/guide/../reference/a b.html',
];
const query = 'q=event+loop&page=2&sort=date%20desc&tags=a&tags=b';

module.exports = {
  'parse 1,000,000 URLs': repeat(1_000_000, (i) => new URL(addresses[i % 4]).pathname),
  'resolve 1,000,000 URLs against a base': repeat(1_000_000, (i) => new URL(`/items/${i}?x=1`, 'http://localhost:3000').search),
  'read and write 300,000 URLSearchParams': repeat(300_000, () => new URLSearchParams(query).toString()),
  'url.parse 1,000,000 request targets': repeat(1_000_000, (i) => url.parse(`/api/items/${i}?page=2`).pathname),
  'querystring.parse 500,000 queries': repeat(500_000, () => querystring.parse(query).q),
  '10,000 small fetches, 16 at a time': withServer(
    serve(() => 'hello'),
    inLanes(10_000, 16, async (address) => (await fetch(address)).text()),
  ),
  '10,000 JSON posts, 16 at a time': withServer(
    drain,
    inLanes(10_000, 16, async (address) => {
      const response = await fetch(address, {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: '{"a":1}',
      });
      return response.headers.get('date') && response.json();
    }),
  ),
  'fetch 16 MB whole, 30 times': withServer(
    serve(() => Buffer.alloc(16 * MB, 1)),
    inLanes(30, 1, async (address) => (await fetch(address)).arrayBuffer()),
  ),
  'fetch 64 MB as a stream, 10 times': withServer(
    serve(() => Buffer.alloc(64 * MB, 1)),
    inLanes(10, 1, async (address) => (await fetch(address)).body.pipeTo(new WritableStream())),
  ),
  'fetch 1 MB of gzipped text, 200 times': withServer(
    serve(() => zlib.gzipSync(records()), { 'content-encoding': 'gzip' }),
    inLanes(200, 4, async (address) => (await fetch(address)).text()),
  ),
  'upload 16 MB, 30 times': withServer(drain, (address) => {
    const body = Buffer.alloc(16 * MB, 1);
    return inLanes(30, 1, async () => (await fetch(address, { method: 'PUT', body })).text())(address);
  }),
  async 'pipe 300,000 chunks through a TransformStream'() {
    let left = 300_000;
    const source = new ReadableStream({ pull: (output) => (left-- > 0 ? output.enqueue(left) : output.close()) });
    await source.pipeThrough(new TransformStream()).pipeTo(new WritableStream());
  },
};
