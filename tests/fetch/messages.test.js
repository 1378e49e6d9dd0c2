// Headers, Request and Response, with no network.
'use strict';
const assert = require('node:assert');
const { run } = require('../support.js');

const headers = new Headers([
  ['B', ' 1 '],
  ['Set-Cookie', 'x=1'],
  ['b', '2'],
  ['set-cookie', 'y=2'],
  ['a', ''],
]);
assert.strictEqual(JSON.stringify([...headers]), '[["a",""],["b","1, 2"],["set-cookie","x=1"],["set-cookie","y=2"]]');
const copy = new Headers(headers);
copy.append('set-cookie', 'z=3');
assert.deepStrictEqual([headers.getSetCookie().length, copy.getSetCookie().length], [2, 3]);
for (const pair of [
  ['a b', '1'],
  ['', '1'],
  ['a', '1\r\nb: 2'],
  ['a', '\0'],
  ['a', '€'],
])
  assert.throws(() => headers.set(...pair), TypeError);
assert.throws(() => Response.redirect('http://a/').headers.delete('location'), TypeError);
for (const init of [{ method: 'a\r\n' }, { method: 'connect' }, { body: '' }, { redirect: 'maybe' }, { signal: {} }]) {
  assert.throws(() => new Request('http://a/', init), TypeError);
}

run(async () => {
  for (const makeBody of [() => 'é', () => Buffer.from('é'), () => new Blob(['é']), () => new Blob(['é']).stream()]) {
    const first = new Request('http://a/', { method: 'post', body: makeBody(), duplex: 'half' });
    const second = new Request(first, { headers: { a: '1' } });
    assert.deepStrictEqual([first.bodyUsed, second.bodyUsed, second.method], [true, false, 'POST']);
    (await second.clone().bytes()).fill(0);
    assert.strictEqual(await second.text(), 'é');
    assert.ok(second.bodyUsed && second.body.locked);
    await assert.rejects(second.text(), TypeError);
  }
  assert.deepStrictEqual(await new Response('\ufeff[1]').json(), [1]);
  assert.strictEqual((await Response.json(1).blob()).type, 'application/json');

  const data = await fetch('data:Text/HTML; base64,w6k%3D#fragment');
  assert.deepStrictEqual([data.headers.get('content-type'), await data.text()], ['text/html', 'é']);
  await assert.rejects(fetch('data:;base64,!'), TypeError);

  const integrity = `sha256-${require('node:crypto').hash('sha256', 'a', 'base64')}`;
  assert.strictEqual(await (await fetch('data:,a', { integrity })).text(), 'a');
  await assert.rejects(fetch('data:,b', { integrity }), ({ cause }) => cause.message === 'integrity mismatch');

  const address = URL.createObjectURL(new Blob(['abcdef']));
  assert.strictEqual(await (await fetch(address, { headers: { range: 'bytes=1-2' } })).text(), 'bc');
  URL.revokeObjectURL(address);
  await assert.rejects(fetch(address), TypeError);
});
