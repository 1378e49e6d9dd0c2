// The step's sentence, and under it the history of one item: what scheduled it, from which line, and how long it waited.
'use strict';
const { element } = require('../../ui/dom.js');
const { HUES, formatMs, hueStyle, labelOf } = require('./chips.js');

/** @typedef {import('./model.js').Item} Item @typedef {import('./model.js').Step} Step */

/** @param {Item} item @returns {string[]} */
function waitsOf({ sort, scheduledAt, workingAt, readyAt, startedAt }) {
  /** @param {number | undefined} from @param {number | undefined} to @param {string} where */
  const stretch = (from, to, where) => (from === undefined || to === undefined ? [] : [`${formatMs(to - from)} ${where}`]);
  return [
    ...stretch(scheduledAt, workingAt, 'for a thread'),
    ...stretch(workingAt, readyAt, 'on the thread'),
    ...(workingAt === undefined && startedAt !== undefined && /timer|job/.test(sort)
      ? stretch(scheduledAt, readyAt, 'in the background')
      : []),
    ...stretch(readyAt, startedAt, 'in its queue'),
  ];
}

class Narrator {
  /** @param {number} length @param {(index: number) => void} goTo */
  constructor(length, goTo) {
    this.length = length;
    this.goTo = goTo;
    this.counter = element('div.counter');
    this.sentence = element('p.sentence', { 'aria-live': 'polite' });
    this.history = element('p.history');
    this.element = element('section.card.narrator', {}, this.counter, element('div.words', {}, this.sentence, this.history));
  }

  /** @param {Step} step */
  show({ index, sentence, subject, running, rival }) {
    this.counter.replaceChildren(
      element('small', {}, 'Step'),
      element('b', {}, (index + 1).toLocaleString('en')),
      element('small', {}, `of ${this.length.toLocaleString('en')}`),
    );
    this.sentence.replaceChildren(...sentence.map((part, at) => (at % 2 ? element('code', {}, part) : part)));
    this.element.setAttribute('style', hueStyle(HUES[(subject ?? rival ?? running)?.sort ?? 'script']));
  }

  /** @param {Item | undefined} item @param {string} otherwise */
  tellOf(item, otherwise) {
    if (!item || item.sort === 'script') {
      this.history.replaceChildren(otherwise);
      return;
    }
    const { site, scheduler, scheduledStep, startedStep } = item;
    /** @param {string} text @param {number | undefined} index */
    const link = (text, index) =>
      index === undefined ? '' : element('button.link', { onclick: () => this.goTo(index) }, text);
    const by = scheduler
      ? [item.isIndirect ? ' on behalf of ' : ' by ', element('code', {}, scheduler.label)]
      : [' by built-in or package code'];
    const waits = waitsOf(item);
    this.history.replaceChildren(
      element('code.subject', { style: hueStyle(HUES[item.sort]) }, item.function ? labelOf(item) : item.title),
      ' was scheduled',
      ...by,
      site ? ` at ${site.file.name === scheduler?.label ? 'line ' : `${site.file.name}:`}${site.line}. ` : '. ',
      waits.length > 0 ? `It waits ${waits.join(', ')}. ` : '',
      link('See it scheduled', scheduledStep),
      link('See it run', startedStep),
    );
  }
}

module.exports = { Narrator };
