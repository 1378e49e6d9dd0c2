// The loop, drawn as a ring of its phases with a dot at the one that it is in.
'use strict';
const { element } = require('../../ui/dom.js');
const { hueStyle } = require('./chips.js');

// Clockwise from the top, with the degrees that each takes. The two that programs seldom meet are short.
const PHASES = [
  { phase: 'timers', name: 'timers', hue: 'amber', from: -45, to: 45 },
  { phase: 'pending', name: 'pending', hue: 'muted', from: 45, to: 78 },
  { phase: 'poll', name: 'I/O', hue: 'blue', from: 78, to: 180 },
  { phase: 'immediates', name: 'immediates', hue: 'green', from: 180, to: 282 },
  { phase: 'close', name: 'close', hue: 'muted', from: 282, to: 315 },
];
const RADIUS = 62;
const GAP = 5;

/** @param {number} degrees @param {number} radius */
const pointAt = (degrees, radius) => [
  Math.sin((degrees * Math.PI) / 180) * radius,
  -Math.cos((degrees * Math.PI) / 180) * radius,
];

class Ring {
  constructor() {
    this.arcs = PHASES.map(({ name, hue, from, to }) => {
      const arc = element('path', {
        d: `M${pointAt(from + GAP, RADIUS)}A${RADIUS} ${RADIUS} 0 0 1 ${pointAt(to - GAP, RADIUS)}`,
      });
      const middle = (from + to) / 2;
      const isBelow = middle > 90 && middle < 270;
      const label = element(
        'text',
        { y: isBelow ? RADIUS + 25 : -RADIUS - 17, transform: `rotate(${isBelow ? middle - 180 : middle})` },
        name,
      );
      return element('g.phase', { style: hueStyle(hue) }, arc, label);
    });
    this.dot = element('g.dot', {}, element('circle', { cy: -RADIUS, r: 9 }));
    this.state = element('text.state', { y: 0 });
    this.detail = element('text.detail', { y: 17 });
    this.angle = 0;
    this.element = element(
      'svg.ring.full',
      { viewBox: '-98 -98 196 196', role: 'img' },
      ...this.arcs,
      this.dot,
      this.state,
      this.detail,
    );
  }

  /** @param {import('./model.js').Step} step @param {boolean} isForward */
  show({ phase, type, top, running }, isForward) {
    const current = PHASES.find((each) => each.phase === phase);
    this.arcs.forEach((arc, index) => arc.classList.toggle('current', PHASES[index] === current));
    this.dot.style.opacity = current ? 1 : 0;
    if (current) {
      const ahead = ((((current.from + current.to) / 2 - this.angle) % 360) + 360) % 360;
      this.angle += isForward || ahead === 0 ? ahead : ahead - 360;
      this.dot.style.transform = `rotate(${this.angle}deg)`;
    }
    const doing = type === 'sleep' ? 'sleeping' : top || running ? 'waits for the stack' : 'phase';
    const [state, detail] =
      type === 'end' ? ['ended', ''] : current ? [current.name, doing] : ['not turning', 'the script goes first'];
    this.state.textContent = state;
    this.detail.textContent = current || this.angle === 0 ? detail : '';
    this.element.setAttribute('aria-label', `The loop: ${state}`);
  }
}

module.exports = { Ring };
