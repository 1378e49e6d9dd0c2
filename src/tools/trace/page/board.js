// The panels that show where work is at one step: the stack, the background, the queues and the console.
'use strict';
const { element } = require('../../ui/dom.js');
const { HUES, chip, formatMs, hueStyle, labelOf, panel } = require('./chips.js');

/** @typedef {import('./model.js').Item} Item @typedef {import('./model.js').Step} Step @typedef {import('./model.js').Story} Story */

const MOST_FRAMES = 30;
const MOST_CHIPS = 12;
const MOST_PRINTS = 200;

const PHASE_PLACES = ['timers', 'pending', 'poll', 'immediates', 'close'];
// `only` is the view that has it. One that `isRare` appears only in a story that uses it.
const QUEUES = [
  { places: ['ticks'], name: 'nextTick queue', hint: 'process.nextTick', hue: 'pink', only: 'full', group: 0 },
  { places: ['microtasks'], name: 'Microtask queue', hint: 'what follows a promise', hue: 'violet', only: 'full', group: 0 },
  { places: ['timers'], name: 'Timers queue', hint: 'setTimeout, setInterval', hue: 'amber', only: 'full', group: 1 },
  { places: ['pending'], name: 'Pending queue', hint: 'put-off I/O', hue: 'blue', only: 'full', group: 1, isRare: true },
  { places: ['poll'], name: 'I/O queue', hint: 'files, network, threads', hue: 'blue', only: 'full', group: 1 },
  { places: ['immediates'], name: 'Immediates queue', hint: 'setImmediate', hue: 'green', only: 'full', group: 1 },
  { places: ['close'], name: 'Close queue', hint: "'close' events", hue: 'blue', only: 'full', group: 1, isRare: true },
  {
    places: ['ticks', 'microtasks'],
    name: 'Microtask queue',
    hint: 'promises, await, nextTick',
    hue: 'violet',
    only: 'simple',
    group: 0,
  },
  { places: PHASE_PLACES, name: 'Callback queue', hint: 'timers, files, network', hue: 'amber', only: 'simple', group: 1 },
];
const GROUPS = ['First, whenever the stack empties', 'Then, as the loop comes round'];

/** @param {HTMLElement} holder @param {Item[]} items @param {(item: Item) => HTMLElement} draw */
function fill(holder, items, draw) {
  holder.replaceChildren(...items.slice(0, MOST_CHIPS).map(draw));
  if (items.length > MOST_CHIPS) holder.append(element('span.more', {}, `${items.length - MOST_CHIPS} more`));
}

/** @param {Item} item @param {number} now @param {number | undefined} from When its progress started, if it has any. */
function backgroundChip(item, now, from) {
  const end = item.readyAt;
  if (from === undefined || end === undefined)
    return chip(item, item.title, element('small', {}, formatMs(now - (item.scheduledAt ?? now))));
  const bar = element('i.progress', { style: `width: ${100 * Math.min(1, (now - from) / (end - from || 1))}%` });
  return chip(
    item,
    item.title,
    element('small', {}, item.sort === 'timer' ? `${formatMs(end - now)} left` : formatMs(now - from)),
    bar,
  );
}

class Board {
  /** @param {Story} story @param {HTMLElement} ring */
  constructor(story, ring) {
    this.story = story;
    this.printedBy = '';
    this.frames = element('div.frames', { 'data-empty': 'Empty: the next callback may run' });
    this.waiting = element('div.chips', { 'data-empty': 'No timer or request' });
    this.poolQueue = element('div.chips', { 'data-empty': 'empty' });
    this.prints = element('pre.prints', { tabindex: 0, 'data-empty': 'Nothing printed yet' });
    const threadNames = new Set(
      story.stays.thread.map(({ item }) => item.thread).sort((a, b) => a.localeCompare(b, 'en', { numeric: true })),
    );
    this.threads = [...threadNames].map((name) => ({ name, holder: element('div.chips', { 'data-empty': 'idle' }) }));
    const slot = (/** @type {string} */ name, /** @type {HTMLElement} */ holder) =>
      element('div.slot', {}, element('span', {}, name), holder);
    const pool = element(
      'div.pool',
      {},
      element('h3', {}, 'Thread pool'),
      ...this.threads.map(({ name, holder }) => slot(name.replace(' thread', ''), holder)),
      slot('queue', this.poolQueue),
    );

    this.queues = QUEUES.filter(({ isRare, places }) => !isRare || story.stays[places[0]].length > 0).map((queue) => {
      const holder = element('div.chips', { 'data-empty': 'empty' });
      const name = element('div.name', {}, element('b', {}, queue.name), element('small', {}, queue.hint));
      return {
        ...queue,
        holder,
        row: element(`div.queue.${queue.only}`, { style: hueStyle(queue.hue), 'data-queue': queue.name }, name, holder),
      };
    });
    const lanes = GROUPS.flatMap((title, group) => [
      element('h3', {}, title),
      ...this.queues.filter((queue) => queue.group === group).map(({ row }) => row),
    ]);

    this.console = panel('console', 'Console', 'What it has printed so far', this.prints);
    this.panels = [
      panel('stack', 'Call stack', 'What is running now, newest on top', this.frames),
      panel(
        'background',
        'Background',
        'Goes on while other code runs',
        element('div.scroll', {}, this.waiting, threadNames.size > 0 && pool),
      ),
      panel(
        'queues',
        'Event loop',
        'Takes the next ready callback, but only when the stack is empty',
        element('div.loop', {}, ring, element('div.lanes', {}, ...lanes)),
      ),
    ];
  }

  /** @param {Step} step */
  showStack({ index, type, top, line, running }) {
    // Such a step's line is that of the function which has just left.
    if (index > 0 && (type === 'await' || type === 'yield')) line = this.story.step(index - 1).top?.site;
    const chips = [];
    let frame = top;
    for (let at = line; frame && chips.length < MOST_FRAMES; at = frame.site, frame = frame.caller) {
      const [text, where] = [frame.function?.label ?? 'started earlier', element('small', {}, at && `line ${at.line}`)];
      const style = hueStyle(HUES[running?.sort ?? 'script']);
      chips.push(
        running && !frame.caller
          ? chip(running, text, where)
          : element('div.chip', { style }, element('code', {}, text), where),
      );
    }
    if (frame) chips.push(element('span.more', {}, `${frame.depth} more below`));
    if (running && !top) chips.push(chip(running, 'built-in or package code'));
    this.frames.replaceChildren(...chips);
  }

  /** @param {Step} step */
  showBackground({ index, time }) {
    const { story } = this;
    fill(this.waiting, story.itemsIn(['background'], index), (item) => backgroundChip(item, time, item.scheduledAt));
    fill(this.poolQueue, story.itemsIn(['poolQueue'], index), (item) => backgroundChip(item, time, undefined));
    const working = story.itemsIn(['thread'], index);
    for (const { name, holder } of this.threads) {
      fill(
        holder,
        working.filter(({ thread }) => thread === name),
        (item) => backgroundChip(item, time, item.workingAt),
      );
    }
  }

  /** @param {Step} step */
  show(step) {
    this.showStack(step);
    this.showBackground(step);
    for (const { places, holder, row } of this.queues) {
      // The simple view merges queues, and what runs next must still be at the front.
      const turn = (/** @type {Item} */ item) => item.startedStep ?? this.story.length;
      const items = this.story.itemsIn(places, step.index).sort((a, b) => turn(a) - turn(b));
      fill(holder, items, (item) => chip(item, labelOf(item)));
      row.dataset.count = items.length > 2 ? items.length.toLocaleString('en') : '';
    }
    this.showConsole(step);
  }

  /** @param {Step} step */
  showConsole(step) {
    const printed = this.story.printsBy(step.index, MOST_PRINTS);
    // Most steps print nothing, and laying out this text is the slowest part of one.
    const latest = printed.at(-1)?.step;
    if (this.printedBy === (this.printedBy = `${latest} ${latest === step.index}`)) return;
    const prints = printed.map(({ step: at, isError, text }) => {
      // Colours and cursor moves are for a terminal.
      const plain = text.replace(/\x1b\[[\d;?]*[a-z]/gi, '');
      return element(`span${isError ? '.error' : ''}${at === step.index ? '.new' : ''}`, {}, plain);
    });
    this.prints.replaceChildren(...prints);
    this.prints.scrollTop = this.prints.scrollHeight;
  }
}

module.exports = { Board };
