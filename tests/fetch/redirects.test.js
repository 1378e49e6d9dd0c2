'use strict';
const assert = require('node:assert');
const { text } = require('node:stream/consumers');
const { run } = require('../support.js');
const { serveHttp } = require('./servers.js');

async function handler(request, response) {
  const body = await text(request);
  const { searchParams } = new URL(request.url, 'http://base');
  if (!searchParams.has('to')) return response.end(JSON.stringify({ ...request.headers, url: request.url, body }));
  response
    .writeHead(Number(searchParams.get('status')), { location: Buffer.from(searchParams.get('to')).toString('latin1') })
    .end();
}

run(async () => {
  const [here, there] = [await serveHttp(handler), await serveHttp(handler)];
  const via = async (status, to, init) => (await fetch(`${here}/?${new URLSearchParams({ status, to })}`, init)).json();

  const headers = { authorization: 'a', cookie: 'b', 'proxy-authorization': 'c', 'x-kept': 'd' };
  const received = (seen) => Object.keys(headers).filter((name) => name in seen);
  assert.deepStrictEqual(received(await via(302, '/', { headers })), Object.keys(headers));
  assert.deepStrictEqual(received(await via(302, there, { headers })), ['x-kept']);

  assert.strictEqual((await via(301, '/é#part')).url, '/%C3%A9');
  assert.strictEqual((await via(308, there, { method: 'PUT', body: new Blob(['two ', 'parts']) })).body, 'two parts');
  assert.ok(!('content-type' in (await via(303, '/', { method: 'PUT', body: 'dropped' }))));

  const streamed = { method: 'POST', duplex: 'half', body: new Blob(['once']).stream() };
  await assert.rejects(via(307, '/', streamed), { message: 'fetch failed' });
  for (const to of ['data:,a', 'http://[', there.replace('//', '//u:p@')])
    await assert.rejects(via(302, to), { message: 'fetch failed' });
});
