// What the pages' scripts share. Users' text enters a page only through `element`, and so stays text.
'use strict';

/** @typedef {Node | string | number | false | null | undefined} Child What is false or missing is left out. */

/**
 * @param {string} selector A tag's name, then any classes: "p.muted.small".
 * @param {Record<string, unknown>} [attributes] A function is a listener, as in `{ onclick }`.
 * @param {Child[]} children
 * @returns {any}
 */
function element(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split('.');
  const isDrawing = /^(svg|path|circle|g|text|rect)$/.test(tag);
  const made = isDrawing ? document.createElementNS('http://www.w3.org/2000/svg', tag) : document.createElement(tag);
  made.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') made.addEventListener(name.slice('on'.length), /** @type {any} */ (value));
    else if (value !== undefined) made.setAttribute(name, String(value));
  }
  for (const child of children) if (child || child === 0) made.append(typeof child === 'number' ? String(child) : child);
  return made;
}

/** @param {string} outline SVG path data, on a grid of 24. */
const icon = (outline) => element('svg.icon', { viewBox: '0 0 24 24', 'aria-hidden': true }, element('path', { d: outline }));

/** @param {string} name One of theme.css's variables, for drawing on a canvas. */
const color = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();

/** Follows the system until the user chooses. Each change sends "themechange" to the window. */
function themeButton() {
  const { dataset } = document.documentElement;
  const system = matchMedia('(prefers-color-scheme: dark)');
  /** @param {boolean} isDark */
  function use(isDark) {
    dataset.theme = isDark ? 'dark' : 'light';
    dispatchEvent(new Event('themechange'));
  }
  use(system.matches);
  system.addEventListener('change', () => use(system.matches));
  const label = 'Switch between light and dark';
  return element(
    'button.theme',
    { title: label, 'aria-label': label, onclick: () => use(dataset.theme !== 'dark') },
    icon('M20 14.5A8.5 8.5 0 0 1 9.5 4a8.5 8.5 0 1 0 10.5 10.5z'),
  );
}

/**
 * @param {string} tool Such as "trace".
 * @param {Child} subject What was run.
 * @param {Child[]} controls They stand at the right, before the theme's button.
 */
function header(tool, subject, ...controls) {
  const mark = icon('M12 12a1.5 1.5 0 0 1 3 0a3.5 3.5 0 0 1-7 0a5.5 5.5 0 0 1 11 0a7.5 7.5 0 0 1-15 0A9 9 0 0 1 9 3.9');
  return element(
    'header.top',
    {},
    element('h1', {}, mark, 'gyre ', element('span', {}, tool)),
    element('div.subject', {}, subject),
    ...controls,
    themeButton(),
  );
}

module.exports = { color, element, header, icon };
