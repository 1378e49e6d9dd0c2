// Forms survive a round trip, and a damaged one gives a form or a TypeError.
'use strict';
const assert = require('node:assert');
const { run, seeded } = require('../support.js');

const random = seeded(7);
const below = (limit) => Math.floor(random() * limit);
const PIECES = ['a', '"', '\r\n', '--', ';', ' name=', '\\', 'é', '😀', '\r\n\r\n'];
const word = () => Array.from({ length: below(5) }, () => PIECES[below(PIECES.length)]).join('');

const describe = (form) =>
  Promise.all([...form].map(async ([name, value]) => [name, value instanceof File ? [value.name, await value.text()] : value]));

run(async () => {
  for (let i = 0; i < 300; i++) {
    const form = new FormData();
    for (let count = below(4); count > 0; count--) form.append(word(), below(2) ? word() : new File([word()], word()));
    const encoded = new Response(form);
    const bytes = await encoded.bytes();
    const decode = (body) => new Response(body, encoded).formData();
    assert.deepStrictEqual(await describe(await decode(bytes)), await describe(form));

    await assert.rejects(decode(bytes.subarray(0, below(bytes.length - 2))), TypeError);
    bytes[below(bytes.length)] = below(256);
    await decode(bytes).catch((error) => assert.ok(error instanceof TypeError));
  }
});
