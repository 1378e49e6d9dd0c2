// The run's figures over time. The charts share one cursor.
'use strict';
const UPlot = require('uplot');
const { color, element } = require('../../ui/dom.js');

const CHARTS = [
  ['delay', 'Loop delay', 'ms', 'red'],
  ['longestCallback', 'Longest callback', 'ms', 'pink'],
  ['utilization', 'Loop utilisation', '%', 'amber'],
  ['cpu', 'CPU, all threads', '%', 'violet'],
  ['memory', 'Resident memory', 'MB', 'blue'],
  ['handles', 'Open handles and timers', '', 'teal'],
  ['poolQueue', 'Jobs waiting for the pool', '', 'green'],
];
const HEIGHT = 130;

/** @param {HTMLElement} holder @param {string[]} chart @param {Record<string, number[]>} series */
function draw(holder, [key, title, unit, hue], series) {
  const axis = { stroke: () => color('muted'), grid: { stroke: () => color('border'), width: 1 }, ticks: { show: false } };
  const plot = new UPlot(
    {
      width: holder.clientWidth,
      height: HEIGHT,
      cursor: { sync: { key: 'doctor' }, y: false },
      scales: {
        x: { time: false },
        y: {
          range: (/** @type {any} */ _plot, /** @type {number} */ _least, /** @type {number} */ most) => [
            0,
            Math.max(most * 1.1, unit === '%' ? 100 : 5),
          ],
        },
      },
      axes: [
        { ...axis, size: 24 },
        { ...axis, size: 44, space: 24 },
      ],
      series: [
        { label: 'Second' },
        { label: unit || 'Count', stroke: () => color(hue), fill: () => `${color(hue)}22`, width: 2, points: { show: false } },
      ],
    },
    [series.time, series[key]],
    holder,
  );
  holder.setAttribute('aria-label', `${title}: at most ${Math.round(Math.max(...series[key]))} ${unit}`);
  new ResizeObserver(() => plot.setSize({ width: holder.clientWidth, height: HEIGHT })).observe(holder);
  addEventListener('themechange', () => plot.redraw(false));
}

/** @param {HTMLElement} parent One that is in the document. @param {Record<string, number[]>} series */
function charts(parent, series) {
  if (series.time.length < 2) return;
  const grid = parent.appendChild(element('section.charts'));
  const holders = CHARTS.map(([, title, unit]) => {
    const holder = element('div', { role: 'img' });
    grid.append(element('div.card', {}, element('h2', {}, title, unit && element('span.muted', {}, ` (${unit})`)), holder));
    return holder;
  });
  holders.forEach((holder, i) => draw(holder, CHARTS[i], series));
}

module.exports = { charts };
