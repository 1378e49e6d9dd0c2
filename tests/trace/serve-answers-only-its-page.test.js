'use strict';
const assert = require('node:assert');
const { once } = require('node:events');
const fs = require('node:fs');
const http = require('node:http');
const { text } = require('node:stream/consumers');
const { run } = require('../support.js');
const { folder, program, withServer } = require('./stories.js');

program('helper.js', 'module.exports = "beside";');
const script = program('mine.js', 'console.log(1);');

run(() =>
  withServer(['--timeout=2', script], async (address) => {
    const { origin, search, hostname } = new URL(address);
    assert.strictEqual(hostname, '127.0.0.1');
    async function ask(path, headers, order) {
      const request = http
        .request(origin + path, { method: order ? 'POST' : 'GET', headers })
        .end(order && JSON.stringify(order));
      const [response] = await once(request, 'response');
      return { status: response.statusCode, body: await text(response) };
    }
    const order = {
      name: 'mine.js',
      text: `require('fs').writeFileSync(__dirname + '/ran', ''); console.log(require('./helper.js'))`,
    };

    for (const [path, headers, body, status] of [
      [`/${search}`, {}, undefined, 200],
      ['/', {}, undefined, 403],
      [`/${search}`, { host: 'other.test' }, undefined, 403],
      [`/run?token=${'x'.repeat(32)}`, { origin }, order, 403],
      [`/run${search}`, {}, order, 403],
      [`/run${search}`, { origin: 'http://other.test' }, order, 403],
      [`/run${search}`, { origin }, { ...order, name: '../mine.js' }, 400],
    ]) {
      assert.strictEqual((await ask(path, headers, body)).status, status, `${path} ${JSON.stringify(headers)}`);
    }
    assert.ok(!fs.existsSync(`${folder}/ran`));

    const edited = JSON.parse((await ask(`/run${search}`, { origin }, order)).body);
    assert.ok(edited.story.texts.includes('beside\n'));
    assert.deepStrictEqual(fs.readdirSync(folder).sort(), ['helper.js', 'mine.js', 'ran']);
    assert.strictEqual(fs.readFileSync(script, 'utf8'), 'console.log(1);');

    const endless = JSON.parse((await ask(`/run${search}`, { origin }, { name: 'endless.js', text: 'for (;;);' })).body);
    assert.ok(endless.run.timedOut);
    assert.ok(endless.story.texts.includes('The signal SIGTERM stops the program here.'));
  }),
);
