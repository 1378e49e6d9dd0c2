// Plays one story: joins its panels, and has the controls and their keys.
'use strict';
const { element, icon } = require('../../ui/dom.js');
const { Board } = require('./board.js');
const { endFlights, fly } = require('./chips.js');
const { Narrator } = require('./narrator.js');
const { Ring } = require('./ring.js');
const { Source } = require('./source.js');
const { Timeline } = require('./timeline.js');

/** @typedef {import('./model.js').Item} Item */

const SPEEDS = [0.5, 1, 2, 4, 16];
// Long enough to read a sentence.
const STEP_MS = 2000;
const FLIGHT_MS = 500;
const CLOCK = new Intl.NumberFormat('en', { minimumFractionDigits: 1, maximumFractionDigits: 1 });
const ICONS = {
  first: 'M6 5v14M18 6l-8 6 8 6z',
  back: 'M15 6l-6 6 6 6',
  play: 'M7 5l12 7-12 7z',
  pause: 'M8 5v14M16 5v14',
  forward: 'M9 6l6 6-6 6',
  last: 'M18 5v14M6 6l8 6-8 6z',
};

/** @param {Item | undefined} item @returns {HTMLElement | undefined} Its chip in the view that is shown. */
const chipOf = (item) =>
  /** @type {HTMLElement[]} */ ([...document.querySelectorAll(`[data-item="${item?.number}"]`)]).find(
    (each) => each.offsetParent,
  );

class Player {
  /** @param {import('./model.js').Story} story */
  constructor(story) {
    this.story = story;
    this.index = 0;
    /** @type {number | undefined} */
    this.timer = undefined;
    const jump = (/** @type {number} */ index) => this.jump(index);
    this.ring = new Ring();
    this.board = new Board(story, this.ring.element);
    this.source = new Source(story.files.find(({ name }) => name === story.data.script) ?? story.files[0]);
    this.narrator = new Narrator(story.length, jump);
    this.timeline = new Timeline(story, jump);

    this.playButton = element('button.primary.play', { title: 'Play or pause (Space)', onclick: () => this.togglePlay() });
    const choices = SPEEDS.map((speed) =>
      element('option', { value: speed, selected: speed === 1 ? '' : undefined }, `${speed}×`),
    );
    this.speed = element('select', { 'aria-label': 'Speed', title: 'Speed (+ and -)' }, ...choices);
    this.scrubber = element('input', {
      type: 'range',
      min: 0,
      max: story.length - 1,
      'aria-label': 'Step',
      oninput: () => jump(this.scrubber.valueAsNumber),
    });
    this.clock = element('span.clock', { title: 'Time since the program started' });
    /** @param {keyof ICONS} name @param {string} label @param {string} key @param {string} [text] */
    const button = (name, label, key, text) =>
      element(
        'button',
        { 'aria-label': label, title: `${label} (${key})`, onclick: () => this.press(key) },
        text,
        icon(ICONS[name]),
      );
    const controls = [
      button('first', 'First step', 'Home'),
      button('back', 'Step back', 'ArrowLeft'),
      this.playButton,
      button('forward', 'Step forward', 'ArrowRight', 'Next'),
      button('last', 'Last step', 'End'),
    ];
    const transport = element(
      'section.card.transport',
      {},
      element('div.controls', {}, ...controls, this.speed, this.scrubber, this.clock),
      this.timeline.element,
    );

    const onclick = (/** @type {any} */ { target }) => this.pick(story.items[target.closest('[data-item]')?.dataset.item]);
    const left = element('div.left', {}, this.source.element, this.board.console);
    this.element = element(
      'main.player',
      { onclick },
      this.narrator.element,
      left,
      element('div.right', {}, ...this.board.panels),
      transport,
    );
    this.pause();
  }

  /** @param {Item | undefined} item */
  pick(item) {
    if (!item) return;
    this.pause();
    this.narrator.tellOf(item, '');
    this.source.show(undefined, item.site);
  }

  /** @param {number} wanted */
  show(wanted) {
    const index = Math.max(0, Math.min(wanted, this.story.length - 1));
    const distance = index - this.index;
    const step = this.story.step(index);
    const moved = Math.abs(distance) === 1 ? this.story.step(Math.max(index, this.index)).subject : undefined;
    const from = (chipOf(moved) ?? chipOf(moved?.source))?.getBoundingClientRect();
    this.index = index;
    endFlights();

    const told = step.subject ?? step.rival ?? step.running;
    this.board.show(step);
    this.ring.show(step, distance >= 0);
    this.source.show(step.line, told?.site);
    this.narrator.show(step);
    this.narrator.tellOf(
      told,
      index === 0 ? 'This is a recording of a real run. Press Play, or use the arrow keys to go one step at a time.' : '',
    );
    this.timeline.show(step.time);
    this.scrubber.value = index;
    this.clock.textContent = `${CLOCK.format(step.time)} ms`;
    const active = chipOf(step.subject ?? step.rival);
    active?.classList.add('active');
    active?.scrollIntoView({ block: 'nearest', inline: 'nearest' });

    const target = chipOf(moved);
    const start = from ?? this.source.lines.querySelector('.current code')?.getBoundingClientRect();
    if (target && start) fly(target, start, this.timer ? Math.min(FLIGHT_MS, this.stepMs() * 0.8) : FLIGHT_MS);
  }

  /** @param {number} index */
  jump(index) {
    this.pause();
    this.show(index);
  }

  stepMs() {
    return STEP_MS / this.speed.value;
  }

  pause() {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.playButton.replaceChildren(icon(ICONS.play), 'Play');
  }

  /** @param {number} index */
  playFrom(index) {
    this.timer = setTimeout(() => this.playFrom(this.index + 1), this.stepMs());
    this.show(index);
    if (this.index === this.story.length - 1) this.pause();
  }

  togglePlay() {
    if (this.timer) {
      this.pause();
      return;
    }
    this.playButton.replaceChildren(icon(ICONS.pause), 'Pause');
    this.playFrom((this.index + 1) % this.story.length);
  }

  /** @param {1 | -1} direction */
  goToCallback(direction) {
    let index = this.index + direction;
    while (index > 0 && index < this.story.length && this.story.step(index).type !== 'start') index += direction;
    this.jump(index);
  }

  /** @param {1 | -1} change */
  changeSpeed(change) {
    this.speed.selectedIndex = Math.max(0, Math.min(this.speed.selectedIndex + change, SPEEDS.length - 1));
  }

  /** @param {string} key @returns {boolean} Whether it means something here. */
  press(key) {
    /** @type {Record<string, () => void>} */
    const actions = {
      ' ': () => this.togglePlay(),
      ArrowLeft: () => this.jump(this.index - 1),
      ArrowRight: () => this.jump(this.index + 1),
      PageUp: () => this.goToCallback(-1),
      PageDown: () => this.goToCallback(1),
      Home: () => this.jump(0),
      End: () => this.jump(Infinity),
      '+': () => this.changeSpeed(1),
      '=': () => this.changeSpeed(1),
      '-': () => this.changeSpeed(-1),
      i: () => this.timeline.zoom(1 / 2),
      o: () => this.timeline.zoom(2),
    };
    actions[key]?.();
    return key in actions;
  }
}

module.exports = { Player };
