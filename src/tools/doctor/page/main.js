// The doctor's page: the verdict first, then the evidence.
'use strict';
const { element, header } = require('../../ui/dom.js');
const { charts } = require('./charts.js');
const { flameGraph } = require('./flame.js');
const { requestBars } = require('./requests.js');
const report = require('data');

/** @type {Record<string, string>} */
const TITLES = {
  'sync-call': 'A synchronous call blocks the loop',
  cpu: 'Long computation blocks the loop',
  json: 'Large JSON blocks the loop',
  regex: 'A regular expression blocks the loop',
  starvation: 'Ticks or microtasks starve the loop',
  threadpool: 'The thread pool is full',
  'handle-leak': 'Timers or handles are never closed',
  'memory-leak': 'Memory only grows',
};

/** @param {any} finding */
function findingCard({ kind, file, line, excerpt, summary, cure }) {
  const lines = excerpt.map((/** @type {any} */ each) =>
    element(each.line === line ? 'div.guilty' : 'div', {}, element('span.number', {}, each.line), each.text),
  );
  return element(
    'article.card.finding',
    {},
    element('h2', {}, element('span.badge', {}, kind), TITLES[kind]),
    file && element('p.place', {}, element('code', {}, `${file}:${line}`)),
    lines.length > 0 && element('pre.excerpt', {}, ...lines),
    element('p', {}, summary),
    element('p.cure', {}, element('strong', {}, 'Cure: '), cure),
  );
}

function verdict() {
  const { findings, duration, requestCount, capacity } = report;
  const title = findings.length === 0 ? 'Healthy' : `${findings.length} finding${findings.length > 1 ? 's' : ''}`;
  const facts = [
    findings.length === 0 && 'Nothing blocked the loop, filled the pool or leaked.',
    `Watched for ${(duration / 1000).toFixed(1)} s${requestCount ? ` and ${requestCount.toLocaleString()} requests` : ''}.`,
    capacity,
  ];
  return element(
    findings.length === 0 ? 'section.verdict.healthy' : 'section.verdict',
    {},
    element('h2', {}, title),
    element('p.muted', {}, facts.filter(Boolean).join(' ')),
  );
}

/** @param {string} title @param {string} note @param {Node | undefined} content */
const section = (title, note, content) =>
  content && element('section.card', {}, element('h2', {}, title), element('p.muted', {}, note), content);

const main = element(
  'main',
  {},
  verdict(),
  ...report.findings.map(findingCard),
  section(
    'Who waited behind whom',
    report.findings.length > 0
      ? 'Requests around the worst block. One that arrives during a block cannot even be read until it ends.'
      : 'The last requests.',
    requestBars(report.requests),
  ),
  section(
    'Where the blocked time went',
    'Callers above, what they called below. A wider bar took longer. Click one to zoom.',
    flameGraph(report.flame),
  ),
);
document.body.append(header('doctor', report.script), main);
charts(main, report.series);
