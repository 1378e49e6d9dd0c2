'use strict';
const assert = require('node:assert');
const http = require('node:http');
const { run } = require('../support.js');
const { readText } = require('../net/support.js');

// Adapters for serverless hosts mark a request complete before they supply its body.
class Mock extends http.IncomingMessage {
  complete = true;

  _read() {
    this.push('body');
    this.push(null);
  }
}

run(async () => assert.strictEqual(await readText(new Mock({})), 'body'));
