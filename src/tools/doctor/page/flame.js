// A flame graph of the samples taken while the loop was blocked.
'use strict';
const { element } = require('../../ui/dom.js');

/** @typedef {{ name: string, url: string, line: number, samples: number, children: Call[] }} Call */
/** @typedef {{ call: Call, total: number, children: Bar[] }} Bar */

const SMALLEST_SHARE = 0.004;

/** @param {Call} call */
const ownerOf = ({ url }) => (url.includes('/node_modules/') ? 'package' : url && !url.startsWith('node:') ? 'own' : 'builtin');

/** @param {Call} call @returns {number} */
const weigh = (call) => call.children.reduce((sum, child) => sum + weigh(child), call.samples);

/**
 * gyre's frames say little, so of each run of them only the one that the program called is kept, and a regular expression.
 * @param {Call} call @param {Call} [caller] @returns {Bar[]}
 */
function barsOf(call, caller) {
  const children = call.children.flatMap((child) => barsOf(child, call));
  const isKept = !caller || ownerOf(call) !== 'builtin' || ownerOf(caller) !== 'builtin' || call.name.startsWith('/');
  return isKept ? [{ call, total: weigh(call), children }] : children;
}

/** @param {Call} tree */
function flameGraph(tree) {
  const [root] = barsOf(tree);
  if (root.total === 0) return undefined;
  const graph = element('div.flame');

  /** @param {Bar} bar @param {number} parentTotal @param {Bar} top @returns {HTMLElement} */
  function draw(bar, parentTotal, top) {
    const { name, url, line } = bar.call;
    const place = ownerOf(bar.call) === 'builtin' ? '' : ` ${url.split('/').at(-1)}:${line}`;
    const label = bar === root ? 'All blocked time' : `${name || '(anonymous)'}${place}`;
    const title = `${label}: ${((100 * bar.total) / root.total).toFixed(1)}%`;
    const shown = bar.children.filter((child) => child.total >= top.total * SMALLEST_SHARE).sort((a, b) => b.total - a.total);
    const column = element(
      'div',
      {},
      element(`button.${ownerOf(bar.call)}`, { title, onclick: () => show(bar === top ? root : bar) }, label),
      element('div.row', {}, ...shown.map((child) => draw(child, bar.total, top))),
    );
    column.style.width = `${(100 * bar.total) / parentTotal}%`;
    return column;
  }

  const show = (/** @type {Bar} */ top) => graph.replaceChildren(draw(top, top.total, top));
  show(root);
  return graph;
}

module.exports = { flameGraph };
