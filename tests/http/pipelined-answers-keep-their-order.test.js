'use strict';
const assert = require('node:assert');
const http = require('node:http');
const { run, seeded } = require('../support.js');
const { exchange, listen } = require('../net/support.js');

run(async () => {
  const random = seeded(2);
  const server = http.createServer((request, response) => {
    const padding = ' '.repeat(random() < 0.1 ? 300_000 : 10);
    const answer = () => {
      if (random() < 0.5) response.write(padding);
      response.end(`<${request.url}>`);
    };
    [answer, () => setImmediate(answer), () => process.nextTick(answer)][Math.floor(random() * 3)]();
  });
  const paths = Array.from({ length: 300 }, (_, i) => `/${i}`);
  const requests = paths.map((path) => `GET ${path} HTTP/1.1\r\nHost: a\r\n\r\n`).join('');
  const text = await exchange(await listen(server), `${requests}GET /last HTTP/1.0\r\n\r\n`);
  assert.deepStrictEqual(text.match(/(?<=<).*?(?=>)/g), [...paths, '/last']);
});
