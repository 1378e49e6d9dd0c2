// node:https. Requiring it loads neither side, nor OpenSSL.
'use strict';
const { defineLazy } = require('../../runtime/lazy.js');

/** @type {Record<string, any>} */
const https = { get, request };

/** @param {unknown} [url] @param {unknown} [options] @param {unknown} [callback] */
function request(url, options, callback) {
  const { ClientRequest, readRequestArguments } = require('../http/request.js');
  const [all, onResponse] = readRequestArguments(url, options, callback);
  return new /** @type {any} */ (ClientRequest)({ ...all, _defaultAgent: https.globalAgent }, onResponse);
}

/** @type {typeof request} */
function get(url, options, callback) {
  return request(url, options, callback).end();
}

for (const name of ['Agent', 'globalAgent']) defineLazy(https, name, () => Reflect.get(require('./agent.js'), name));
for (const name of ['Server', 'createServer']) defineLazy(https, name, () => Reflect.get(require('./server.js'), name));

module.exports = https;
