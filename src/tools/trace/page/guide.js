// The event loop in five rules, and the keys.
'use strict';
const { element } = require('../../ui/dom.js');
const { hueStyle } = require('./chips.js');

const RULES = [
  [
    'accent',
    'One thing at a time.',
    'A function goes on the call stack when it is called, and leaves when it ends. Nothing interrupts it.',
  ],
  [
    'blue',
    'Slow things wait in the background.',
    'A timer, a file read or a request goes on by itself. You give it a callback: a function to run afterwards.',
  ],
  [
    'amber',
    'Ready is not the same as running.',
    'When the wait is over, the callback joins a queue. It stays there until the stack is empty.',
  ],
  [
    'violet',
    'Microtasks go first.',
    'A microtask is what comes after a promise: a then callback, or the rest of a function after await. Each time the stack empties, nextTick callbacks run, and then every microtask.',
  ],
  [
    'green',
    'Then the loop goes round.',
    'It serves the other queues in turn, one phase for each: timers, I/O (input and output), immediates. With nothing left to wait for, the program ends.',
  ],
];
const KEYS = [
  ['Space', 'play or pause'],
  ['← →', 'step back, forward'],
  ['PgUp PgDn', 'previous, next callback'],
  ['Home End', 'first, last step'],
  ['- +', 'slower, faster'],
  ['I O', 'zoom the timeline in, out'],
  ['S', 'simple view'],
  ['B', 'big text'],
  ['T', 'light or dark'],
  ['?', 'this guide'],
];

/** @returns {HTMLDialogElement} */
function guide() {
  const rules = RULES.map(([hue, rule, more]) => element('li', { style: hueStyle(hue) }, element('b', {}, rule), ' ', more));
  const keys = KEYS.map(([names, effect]) =>
    element('div', {}, ...names.split(' ').map((name) => element('kbd', {}, name)), effect),
  );
  const dialog = element(
    'dialog.card.guide',
    { 'aria-label': 'How the event loop works' },
    element('h2', {}, 'How the event loop works'),
    element('ol', {}, ...rules),
    element('p.muted', {}, "Only your own functions are followed line by line. The runtime's and packages' are folded away."),
    element('div.keys', {}, ...keys),
    element('button.primary', { onclick: () => dialog.close() }, 'Got it'),
  );
  return dialog;
}

module.exports = { guide };
