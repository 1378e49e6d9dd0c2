// Reads a story (see write-page.c), and says where everything is at any step. It knows nothing of the page.
'use strict';

/**
 * @typedef {{ name: string, text: string }} File
 * @typedef {{ file: File, line: number, label: string }} Spot
 * @typedef {{ number: number, caller?: Frame, depth: number, function?: Spot, site?: Spot }} Frame
 * @typedef {{ item: Item, from: number, to: number }} Stay In one place, from one step until before another.
 *
 * @typedef {object} Item Times are in milliseconds, and undefined for what never happened.
 * @property {number} number
 * @property {string} sort
 * @property {string} title
 * @property {string} thread
 * @property {Spot} [function]
 * @property {boolean} resumes
 * @property {Spot} [site]
 * @property {Spot} [scheduler]
 * @property {boolean} isIndirect
 * @property {Item} [cause]
 * @property {Item} [source]
 * @property {number} [scheduledAt]
 * @property {number} [workingAt]
 * @property {number} [readyAt]
 * @property {number} [startedAt]
 * @property {number} [scheduledStep]
 * @property {number} [startedStep]
 *
 * @typedef {ReturnType<Story['step']>} Step
 */

// The columns of a step that are read in bulk.
const [TYPE, TIME, SUBJECT, PLACE] = [0, 1, 6, 7];

const toMs = (/** @type {number} */ microseconds) => (microseconds < 0 ? undefined : microseconds / 1000);

/** How many of the first `length` pass a test that, once failed, keeps failing. @param {number} length @param {(index: number) => boolean} test */
function countWhile(length, test) {
  let low = 0;
  for (let high = length; low < high;) {
    const middle = (low + high) >> 1;
    if (test(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Rows refer to each other by numbers from 1, so each list has a gap at 0. @template T @param {any[]} rows @param {(row: any, made: T[]) => T} read */
function readRows(rows, read) {
  /** @type {T[]} */
  const made = new Array(1);
  for (const row of rows) made.push(read(row, made));
  return made;
}

class Story {
  /** @param {any} data */
  constructor(data) {
    this.data = data;
    /** @type {number} */
    this.length = data.steps.length;
    /** @type {File[]} */
    this.files = data.files.map((/** @type {string[]} */ [name, text]) => ({ name, text }));
    /** @type {Spot[]} */
    this.spots = readRows(data.spots, ([file, line, label]) => ({ file: this.files[file], line, label }));
    /** @type {Frame[]} */
    this.frames = readRows(data.frames, ([caller, called, site], /** @type {Frame[]} */ made) => ({
      number: made.length,
      caller: made[caller],
      depth: (made[caller]?.depth ?? 0) + 1,
      function: this.spots[called],
      site: this.spots[site],
    }));
    /** @type {Item[]} */
    this.items = readRows(data.items, (row, made) => this.readItem(row, made.length));
    data.items.forEach((/** @type {number[]} */ row, /** @type {number} */ index) => {
      Object.assign(this.items[index + 1], { cause: this.items[row[8]], source: this.items[row[9]] });
    });
    this.stays = this.followItems();
  }

  /** @param {number[]} row @param {number} number @returns {Item} */
  readItem([sort, title, thread, called, resumes, site, scheduler, isIndirect, , , ...times], number) {
    const { sorts, texts } = this.data;
    const [scheduledAt, workingAt, readyAt, startedAt] = times.map(toMs);
    return {
      number,
      sort: sorts[sort],
      title: texts[title],
      thread: texts[thread],
      function: this.spots[called],
      resumes: resumes === 1,
      site: this.spots[site],
      scheduler: this.spots[scheduler],
      isIndirect: isIndirect === 1,
      scheduledAt,
      workingAt,
      readyAt,
      startedAt,
    };
  }

  followItems() {
    /** @type {Record<string, Stay[]>} */
    const stays = Object.fromEntries(this.data.places.map((/** @type {string} */ place) => [place, []]));
    /** @type {Stay[]} */
    const current = new Array(this.items.length);
    for (let index = 0; index < this.length; index++) {
      const row = this.data.steps[index];
      const subject = this.items[row[SUBJECT]];
      if (!subject) continue;
      subject.scheduledStep ??= subject.source?.scheduledStep ?? index;
      if (this.data.stepTypes[row[TYPE]] === 'start') subject.startedStep = index;
      if (current[subject.number]) current[subject.number].to = index;
      stays[this.data.places[row[PLACE]]].push((current[subject.number] = { item: subject, from: index, to: Infinity }));
    }
    return stays;
  }

  /** @param {number} index */
  step(index) {
    const { stepTypes, phases, places, texts, steps } = this.data;
    const [type, time, phase, top, line, running, subject, place, rival, sentence] = steps[index];
    return {
      index,
      type: /** @type {string} */ (stepTypes[type]),
      time: time / 1000,
      phase: /** @type {string} */ (phases[phase]),
      top: this.frames.at(top),
      line: this.spots.at(line),
      running: this.items.at(running),
      subject: this.items.at(subject),
      place: /** @type {string} */ (places[place]),
      rival: this.items.at(rival),
      /** Every second part is code. */
      sentence: /** @type {string[]} */ (texts[sentence].split('\x1f')),
    };
  }

  /** In the order in which they came. @param {string[]} places @param {number} index */
  itemsIn(places, index) {
    const found = places.flatMap((place) => this.stays[place].filter(({ from, to }) => from <= index && index < to));
    return found.sort((a, b) => a.from - b.from).map(({ item }) => item);
  }

  /** The latest `most` of what has been printed. @param {number} index @param {number} most */
  printsBy(index, most) {
    /** @type {{ prints: number[][], texts: string[] }} */
    const { prints, texts } = this.data;
    const count = countWhile(prints.length, (at) => prints[at][0] <= index);
    return prints
      .slice(Math.max(0, count - most), count)
      .map(([step, fd, text]) => ({ step, isError: fd === 2, text: texts[text] }));
  }

  /** The last step by that time. @param {number} ms */
  indexAt(ms) {
    return Math.max(0, countWhile(this.length, (index) => this.data.steps[index][TIME] <= ms * 1000) - 1);
  }

  /** The timeline's rows, by name: the main thread's first. */
  rows() {
    /** @type {Map<string, { start: number, end: number, item?: Item }[]>} */
    const rows = new Map();
    for (const [row, start, end, item] of this.data.spans) {
      const name = this.data.texts[row];
      if (!rows.has(name)) rows.set(name, []);
      rows.get(name)?.push({ start: start / 1000, end: end / 1000, item: this.items[item] });
    }
    const key = (/** @type {string} */ name) => (name === 'main thread' ? '' : name);
    return [...rows].sort(([a], [b]) => key(a).localeCompare(key(b), 'en', { numeric: true }));
  }
}

module.exports = { Story };
