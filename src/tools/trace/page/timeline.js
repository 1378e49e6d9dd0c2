// When each thread was busy. A click goes to that moment; Ctrl and the wheel, or a pinch, zooms.
'use strict';
const { color, element } = require('../../ui/dom.js');
const { HUES, formatMs } = require('./chips.js');

const LEAST_SPAN_MS = 0.05;

class Timeline {
  /** @param {import('./model.js').Story} story @param {(index: number) => void} goTo */
  constructor(story, goTo) {
    this.rows = story.rows();
    this.first = this.from = this.now = story.step(0).time;
    const latest = this.rows.reduce(
      (most, [, spans]) => Math.max(most, spans.at(-1)?.end ?? 0),
      story.step(story.length - 1).time,
    );
    this.last = this.to = Math.max(latest, this.first + LEAST_SPAN_MS);
    /** @type {HTMLCanvasElement} */
    this.canvas = element('canvas', {
      role: 'img',
      'aria-label': 'When each thread was busy',
      title: 'Click to go there. Ctrl and the wheel zooms.',
    });
    this.playhead = element('div.playhead');
    this.axis = element('div.axis');
    const names = element('div.names', {}, ...this.rows.map(([name]) => element('div', {}, name)));
    const plot = element('div.plot', {}, this.canvas, this.playhead);
    this.element = element('div.timeline.full', {}, element('div.rows', {}, names, plot), this.axis);

    const seek = (/** @type {PointerEvent} */ event) =>
      event.buttons === 1 && goTo(story.indexAt(this.timeAt(event.offsetX + 1)));
    this.canvas.addEventListener('pointerdown', seek);
    this.canvas.addEventListener('pointermove', seek);
    this.canvas.addEventListener('wheel', (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      this.zoom(Math.exp(event.deltaY / 200), this.timeAt(event.offsetX));
    });
    new ResizeObserver(() => this.draw()).observe(plot);
  }

  /** @param {number} x */
  timeAt(x) {
    return this.from + (x / this.canvas.clientWidth) * (this.to - this.from);
  }

  /** @param {number} factor Above 1 shows more time. @param {number} around The time that stays put. */
  zoom(factor, around = this.now) {
    const span = Math.min(Math.max((this.to - this.from) * factor, LEAST_SPAN_MS), this.last - this.first);
    this.frame(around - ((around - this.from) / (this.to - this.from)) * span, span);
  }

  /** @param {number} from @param {number} span */
  frame(from, span) {
    this.from = Math.max(this.first, Math.min(from, this.last - span));
    this.to = this.from + span;
    this.draw();
  }

  draw() {
    const { canvas, rows, from, to } = this;
    const width = (canvas.width = canvas.clientWidth * devicePixelRatio);
    const height = (canvas.height = canvas.clientHeight * devicePixelRatio) / rows.length;
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
    const colors = Object.fromEntries(Object.entries(HUES).map(([sort, hue]) => [sort, color(hue)]));
    const [track, folded, scale] = [color('page'), color('muted'), width / (to - from)];
    rows.forEach(([name, spans], row) => {
      const [top, thickness] = [(row + 0.14) * height, 0.72 * height];
      pen.fillStyle = track;
      pen.fillRect(0, top, width, thickness);
      const other = name === 'main thread' ? folded : color('teal');
      let painted = '';
      for (const { start, end, item } of spans) {
        if (end < from || start > to) continue;
        const left = Math.round(Math.max(start - from, 0) * scale);
        const length = Math.max(2 * devicePixelRatio, Math.round((Math.min(end, to) - from) * scale) - left - 1);
        const fill = item ? colors[item.sort] : other;
        // Thousands of spans may fall on one pixel.
        if (painted === (painted = `${left} ${length} ${fill}`)) continue;
        pen.fillStyle = fill;
        pen.fillRect(left, top, length, thickness);
      }
    });
    const precise = (/** @type {number} */ ms) => (to - from < 20 ? `${ms.toFixed(2)} ms` : formatMs(ms));
    this.axis.replaceChildren(
      ...[0, 1, 2, 3, 4].map((quarter) => element('span', {}, precise(from + ((to - from) * quarter) / 4))),
    );
    this.placePlayhead();
  }

  placePlayhead() {
    this.playhead.style.left = `${(100 * (this.now - this.from)) / (this.to - this.from)}%`;
  }

  /** @param {number} time */
  show(time) {
    this.now = time;
    if (time < this.from || time > this.to) this.frame(time - (this.to - this.from) / 2, this.to - this.from);
    this.placePlayhead();
  }
}

module.exports = { Timeline };
