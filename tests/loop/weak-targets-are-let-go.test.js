// flags: --expose-gc
'use strict';
const assert = require('node:assert');
const { called } = require('../support.js');

// No microtask runs here, and a drain is what ends a WeakRef's hold on its target.
const check = called((references) => {
  gc();
  assert.ok(references.filter((reference) => reference.deref() === undefined).length > 50);
});

(function turn(left) {
  if (left > 0) setImmediate(turn, left - 1);
  else
    setTimeout(
      check,
      5,
      Array.from({ length: 100 }, () => new WeakRef({})),
    );
})(1000);
