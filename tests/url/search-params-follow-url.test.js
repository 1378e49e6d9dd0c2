'use strict';
const assert = require('node:assert');

const url = new URL('http://h/p?b=%zz+%C3%A9&a#end');
const params = url.searchParams;
assert.strictEqual(params.get('b'), '%zz é');
assert.strictEqual(url.search, '?b=%zz+%C3%A9&a', 'reading changes nothing');

params.append('c', '\ud800 ~');
assert.strictEqual(url.hash, '#end');
params.sort();
url.port = 81;
assert.strictEqual(url.href, 'http://h:81/p?a=&b=%25zz+%C3%A9&c=%EF%BF%BD+%7E#end');

params.set('lost', '');
url.search = '??x=1&x=2&x=3';
params.set('x', '4');
assert.strictEqual(JSON.stringify([...params]), '[["?x","1"],["x","4"]]');

params.append('lost', '');
url.href = 'http://other/?y';
params.delete('y', '');
assert.strictEqual(`${url}`, 'http://other/');
assert.throws(() => (url.href = 'nonsense'), { code: 'ERR_INVALID_URL', input: 'nonsense' });

// A base that was refused is not remembered.
for (let i = 0; i < 2; i++) assert.strictEqual(URL.parse('x', 'http://'), null);
