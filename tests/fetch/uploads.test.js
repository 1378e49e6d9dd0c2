'use strict';
const assert = require('node:assert');
const { once } = require('node:events');
const { Readable } = require('node:stream');
const { text } = require('node:stream/consumers');
const { setTimeout: sleep } = require('node:timers/promises');
const { run } = require('../support.js');
const { serveHttp } = require('./servers.js');

const post = (url, body, init) => fetch(url, { method: 'POST', body, duplex: 'half', ...init });

function endless() {
  const cancelled = Promise.withResolvers();
  const source = { made: 0, cancelled: cancelled.promise };
  const pull = (output) => {
    source.made += 65536;
    output.enqueue(new Uint8Array(65536));
  };
  return Object.assign(source, { stream: new ReadableStream({ pull, cancel: cancelled.resolve }) });
}

run(async () => {
  const echo = await serveHttp((request, response) =>
    text(request).then(
      (body) => response.end(`${request.headers['content-length']} ${body}`),
      () => {},
    ),
  );
  const sent = async (...args) => (await post(echo, ...args)).text();
  assert.strictEqual(await sent(undefined), '0 ');
  assert.strictEqual(await sent('é'), '2 é');
  assert.strictEqual(await sent(Readable.from(['a', '', Buffer.from('b')])), 'undefined ab');
  assert.strictEqual(await sent(Readable.from(['ab']), { headers: { 'content-length': 2 } }), '2 ab');
  for (const length of [1, 3]) {
    const mismatch = sent(Readable.from(['ab']), { headers: { 'content-length': length } });
    await assert.rejects(mismatch, ({ cause }) => cause.code === 'UND_ERR_REQ_CONTENT_LENGTH_MISMATCH');
  }
  const broken = new Error('the source failed');
  await assert.rejects(sent(new ReadableStream({ pull: (output) => output.error(broken) })), ({ cause }) => cause === broken);

  // A server that does not read holds the source back, and aborting ends both.
  const stalled = Promise.withResolvers();
  const source = endless();
  const controller = new AbortController();
  const outcome = post(await serveHttp(stalled.resolve), source.stream, { signal: controller.signal });
  const request = await stalled.promise;
  for (let made = 0; made !== source.made; await sleep(50)) made = source.made;
  assert.ok(source.made < 2 ** 26);
  controller.abort('enough');
  await assert.rejects(outcome, (reason) => reason === 'enough');
  assert.strictEqual(await source.cancelled, 'enough');
  request.socket.ref();
  await once(request.resume(), 'error');

  const refused = endless();
  const refusing = await serveHttp((_, response) => response.writeHead(413).end('too much'));
  assert.strictEqual(await (await post(refusing, refused.stream)).text(), 'too much');
  await refused.cancelled;
});
