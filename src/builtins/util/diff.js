// The shortest way from one sequence to another, by Myers's algorithm.
'use strict';
const { validateString } = require('../../runtime/validate.js');

/** @typedef {[side: 1 | 0 | -1, item: string]} Step 1 is only in the first sequence, -1 only in the second, 0 in both. */

// Memory grows with the square of the differences. Past this many, the sequences are shown as having nothing in common.
const MOST_DIFFERENCES = 4000;

/**
 * @param {ArrayLike<string>} a
 * @param {ArrayLike<string>} b
 * @param {(a: string, b: string) => boolean} same Of two items that are the same, the longer is shown.
 * @returns {Step[]}
 */
function stepsBetween(a, b, same = Object.is) {
  /** @type {Int32Array[]} For each number of edits, how far into `a` each diagonal reaches. */
  const rounds = [];
  /** @param {number} edits @param {number} slot Whether the last edit on this diagonal took an item of `b`. */
  const takesFromB = (edits, slot) => slot === 0 || (slot < edits && rounds[edits - 1][slot - 1] < rounds[edits - 1][slot]);
  /** @param {number} edits @param {number} slot */
  const startOf = (edits, slot) =>
    edits === 0 ? 0 : takesFromB(edits, slot) ? rounds[edits - 1][slot] : rounds[edits - 1][slot - 1] + 1;

  /** @param {number} edits @param {number} slot */
  function traceBack(edits, slot) {
    /** @type {Step[]} */
    const steps = [];
    for (; edits >= 0; edits--) {
      const diagonal = 2 * slot - edits;
      const start = startOf(edits, slot);
      for (let x = rounds[edits][slot] - 1; x >= start; x--)
        steps.push([0, a[x].length < b[x - diagonal].length ? b[x - diagonal] : a[x]]);
      if (edits === 0) break;
      if (takesFromB(edits, slot)) steps.push([-1, b[start - diagonal - 1]]);
      else (steps.push([1, a[start - 1]]), slot--);
    }
    return steps.reverse();
  }

  for (let edits = 0; edits <= MOST_DIFFERENCES; edits++) {
    const reach = (rounds[edits] = new Int32Array(edits + 1));
    for (let slot = 0; slot <= edits; slot++) {
      const diagonal = 2 * slot - edits;
      let x = startOf(edits, slot);
      while (x < a.length && x - diagonal < b.length && same(a[x], b[x - diagonal])) x++;
      reach[slot] = x;
      if (x >= a.length && x - diagonal >= b.length) return traceBack(edits, slot);
    }
  }
  /** @param {ArrayLike<string>} items @param {1 | -1} side */
  const allOf = (items, side) => Array.from({ length: items.length }, (_, i) => /** @type {Step} */ ([side, items[i]]));
  return [...allOf(a, 1), ...allOf(b, -1)];
}

/** @param {any} actual @param {any} expected */
function diff(actual, expected) {
  if (actual === expected) return [];
  for (const [name, value] of Object.entries({ actual, expected })) {
    if (Array.isArray(value)) value.forEach((item, i) => validateString(item, `${name}[${i}]`));
    else validateString(value, name);
  }
  return stepsBetween(actual, expected);
}

module.exports = { diff, stepsBetween };
