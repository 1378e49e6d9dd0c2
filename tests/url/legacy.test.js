'use strict';
const assert = require('node:assert');
const querystring = require('node:querystring');
const url = require('node:url');

const { auth, host, hostname, path, hash, query } = url.parse('HTTP://u%3A:p@[::1]:81\\a b?x=1&x=2#h', true);
assert.deepStrictEqual(
  [auth, host, hostname, path, hash, query.x],
  ['u::p', '[::1]:81', '::1', '/a%20b?x=1&x=2', '#h', ['1', '2']],
);
assert.strictEqual(url.parse('//not-a-host/p').pathname, '//not-a-host/p');
assert.throws(() => url.parse('http://a:b/'), { code: 'ERR_INVALID_ARG_VALUE' });
assert.strictEqual(
  url.format({ protocol: 'https', hostname: 'h', port: 1, pathname: 'a#b', query: { q: 'é' } }),
  'https://h:1/a%23b?q=%C3%A9',
);

for (const [from, to, expected] of [
  ['http://u@h/a/b?q', '../c', 'http://u@h/c'],
  ['http://u@h/a/b?q', '//other', 'http://other/'],
  ['/a/b', 'c#d', '/a/c#d'],
  ['a/b', '../../c', '../c'],
]) {
  assert.strictEqual(url.resolve(from, to), expected);
}

assert.deepStrictEqual(Object.keys(querystring.parse('__proto__=1&a&b', null, null, { maxKeys: 2 })), ['__proto__', 'a']);
assert.strictEqual(querystring.unescape('é%zz%C3%A9'), 'é%zzé');
assert.deepStrictEqual(
  [url.domainToASCII('Bücher.test'), url.domainToUnicode('xn--bcher-kva.test')],
  ['xn--bcher-kva.test', 'bücher.test'],
);
assert.strictEqual(url.domainToASCII('a b'), '');
