// Requests as bars on one time axis.
'use strict';
const { element } = require('../../ui/dom.js');

/** @typedef {{ route: string, status: number, start: number, end: number, blocked: number }} Request */

const MOST_SHOWN = 24;

/** @param {Request[]} all */
function requestBars(all) {
  if (all.length === 0) return undefined;
  const worst = all.reduce((best, request, i) => (request.blocked > all[best].blocked ? i : best), all.length - 1);
  const first = Math.max(0, Math.min(worst - MOST_SHOWN / 3, all.length - MOST_SHOWN));
  const requests = all.slice(first, first + MOST_SHOWN);
  const from = requests[0].start;
  const span = Math.max(...requests.map(({ end }) => end)) - from || 1;

  /** @param {string} kind @param {number} start @param {number} end */
  function bar(kind, start, end) {
    const made = element(`span.${kind}`);
    Object.assign(made.style, { left: `${(100 * (start - from)) / span}%`, width: `${(100 * (end - start)) / span}%` });
    return made;
  }

  const rows = requests.flatMap((request) => {
    const { route, start, end, blocked } = request;
    // It was read the moment that a block ended, so it had been waiting for some of that block.
    const blocker = requests.findLast(
      (other) => other !== request && other.blocked > 0 && other.start < start && Math.abs(start - other.end) < 5,
    );
    return [
      element('code', { title: route }, route),
      element(
        'div.track',
        {},
        blocker && bar('waited', blocker.end - blocker.blocked, start),
        bar(blocked > 0 ? 'blocking' : 'served', start, end),
      ),
      element('span.muted', {}, `${(end - start).toFixed(end - start < 10 ? 1 : 0)} ms`),
    ];
  });
  const key = Object.entries({
    blocking: 'blocked the loop',
    waited: 'arrived during that block, and waited',
    served: 'being served',
  });
  return element(
    'div',
    {},
    element('div.requests', {}, ...rows),
    element('p.key', {}, ...key.flatMap(([kind, meaning]) => [element(`span.${kind}`), meaning])),
  );
}

module.exports = { requestBars };
