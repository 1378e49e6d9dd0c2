'use strict';
const assert = require('node:assert');
const { called } = require('../support.js');

new PerformanceObserver(
  called((list, observer) => {
    observer.disconnect();
    assert.deepStrictEqual(
      list.getEntries().map(({ name, startTime, duration }) => [name, startTime, duration]),
      [['between', 2, 5]],
    );
  }),
).observe({ type: 'measure' });

performance.mark('a', { startTime: 2 });
performance.mark('b', { startTime: 7 });
performance.measure('between', 'a', 'b');
performance.clearMarks('a');
assert.deepStrictEqual(
  performance.getEntriesByType('mark').map(({ name }) => name),
  ['b'],
);
assert.throws(() => performance.measure('again', 'a'), { name: 'SyntaxError' });
