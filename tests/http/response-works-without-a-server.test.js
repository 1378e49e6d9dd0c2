'use strict';
const assert = require('node:assert');
const { once } = require('node:events');
const http = require('node:http');
const stream = require('node:stream');
const { run } = require('../support.js');
const { readText } = require('../net/support.js');

function Mock() {
  http.ServerResponse.call(this, { method: 'GET', httpVersionMajor: 1, httpVersionMinor: 1 });
}
Object.setPrototypeOf(Mock.prototype, http.ServerResponse.prototype);

run(async () => {
  const sink = new stream.PassThrough();
  const response = new Mock();
  response.sendDate = false;
  response.assignSocket(sink);
  response.writeHead(201, { Trailer: 'Sum' });
  const head = 'HTTP/1.1 201 Created\r\nTrailer: Sum\r\nConnection: keep-alive\r\nTransfer-Encoding: chunked\r\n\r\n';
  assert.strictEqual(response._header, head);
  response.addTrailers({ Sum: 1 });
  await once(response.end('hi'), 'finish');
  assert.strictEqual(await readText(sink.end()), `${head}2\r\nhi\r\n0\r\nSum: 1\r\n\r\n`);
});
