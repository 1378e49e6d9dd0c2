// How an item of work looks and is named, and its flight from one panel to the next.
'use strict';
const { element } = require('../../ui/dom.js');

/** @typedef {import('./model.js').Item} Item */

/** @type {Record<string, string>} The variable of theme.css that goes with each sort. */
const HUES = {
  script: 'accent',
  tick: 'pink',
  microtask: 'violet',
  timer: 'amber',
  immediate: 'green',
  job: 'blue',
  source: 'blue',
  callback: 'blue',
};
const hueStyle = (/** @type {string} */ hue) => `--hue: var(--${hue})`;

const rough = new Intl.NumberFormat('en', { maximumFractionDigits: 2 });
const whole = new Intl.NumberFormat('en', { maximumFractionDigits: 0 });
const formatMs = (/** @type {number} */ ms) => `${(ms < 10 ? rough : whole).format(Math.max(0, ms))} ms`;

/** @param {Item} item */
function labelOf(item) {
  return item.function ? `${item.resumes ? 'rest of ' : ''}${item.function.label}` : `${item.title} (built-in)`;
}

/**
 * @param {Item} item
 * @param {string} text
 * @param {import('../../ui/dom.js').Child[]} more
 */
function chip(item, text, ...more) {
  const attributes = {
    style: hueStyle(HUES[item.sort]),
    'data-item': item.number,
    title: `${text}\nClick to see where it came from`,
  };
  return element('button.chip', attributes, element('code', {}, text), ...more);
}

/** Sends a copy, since a panel would clip the chip itself. @param {HTMLElement} target @param {DOMRect} from @param {number} duration */
function fly(target, from, duration) {
  if (matchMedia('(prefers-reduced-motion: reduce)').matches) return;
  const box = (/** @type {DOMRect} */ { left, top }) => ({ left: `${left}px`, top: `${top}px` });
  const to = target.getBoundingClientRect();
  const copy = element('div.chip.flying', { style: target.getAttribute('style') }, target.firstElementChild?.cloneNode(true));
  Object.assign(copy.style, { width: `${to.width}px`, height: `${to.height}px` });
  document.body.append(copy);
  copy.animate([box(from), box(to)], { duration, easing: 'cubic-bezier(.4, 0, .2, 1)' }).onfinish = () => copy.remove();
  target.animate({ opacity: [0.15, 0.15] }, duration);
}

function endFlights() {
  for (const copy of document.querySelectorAll('.flying')) copy.remove();
}

/** @param {string} name @param {string} title @param {string} hint @param {import('../../ui/dom.js').Child[]} content */
function panel(name, title, hint, ...content) {
  const heading = element('div.heading', {}, element('h2', {}, title), element('p.hint', { title: hint }, hint));
  return element(`section.card.${name}`, { 'aria-label': title }, heading, ...content);
}

module.exports = { HUES, chip, endFlights, fly, formatMs, hueStyle, labelOf, panel };
