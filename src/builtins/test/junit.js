// JUnit's XML, as CI servers read it.
'use strict';
const { inspect } = require('util');

/** XML has no way to write most control characters. @param {unknown} text */
const escape = (text) =>
  String(text)
    .replace(/[^\P{Cc}\t\n\r]/gu, '')
    .replace(/[<>&"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** @param {string} name @param {object} attributes @param {string} [content] */
function element(name, attributes, content) {
  const start = Object.entries(attributes).reduce(
    (text, [key, value]) => (value === undefined ? text : `${text} ${key}="${escape(value)}"`),
    name,
  );
  return content ? `<${start}>${content}</${name}>\n` : `<${start}/>\n`;
}

/** @typedef {{ xml: string, failed: boolean, skipped: boolean }} Result */

/** @param {any} data @param {Result[]} children @returns {Result} */
function resultOf({ name, file, skip, todo, details: { duration_ms, error } }, children) {
  const time = (duration_ms / 1000).toFixed(6);
  const skipped = Boolean(skip || todo);
  const failed = Boolean(error) && !skipped;
  const inside = skipped
    ? element('skipped', { type: skip ? 'skipped' : 'todo', message: skip || todo })
    : error && element('failure', { type: error.failureType, message: error.message }, escape(inspect(error.cause)));
  const own = { xml: element('testcase', { name, time, classname: 'test', file }, inside), failed, skipped };
  if (children.length === 0) return own;
  const all = failed && error.failureType !== 'subtestsFailed' ? [...children, own] : children;
  const counts = {
    tests: all.length,
    failures: all.filter((each) => each.failed).length,
    skipped: all.filter((each) => each.skipped).length,
  };
  return { ...own, xml: element('testsuite', { name, time, errors: 0, ...counts }, `\n${all.map(({ xml }) => xml).join('')}`) };
}

/** @returns {import('./formats.js').Format} */
function junit() {
  /** @type {Result[][]} By nesting. */
  const levels = [[]];
  return (type, data) => {
    if (type === 'test:pass' || type === 'test:fail') {
      const children = levels.splice(data.nesting + 1).flat();
      (levels[data.nesting] ??= []).push(resultOf(data, children));
    }
    if (type !== 'test:summary') return '';
    return `<?xml version="1.0" encoding="utf-8"?>\n<testsuites>\n${levels[0].map(({ xml }) => xml).join('')}</testsuites>\n`;
  };
}

module.exports = { junit };
