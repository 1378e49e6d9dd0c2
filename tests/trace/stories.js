// Runs programs under the tracer, and reads their stories as the page does.
'use strict';
const { spawn } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const { Story } = require('../../src/tools/trace/page/model.js');
const { runGyre, tempFolder } = require('../support.js');

const folder = tempFolder();
const lesson = (name) => `${__dirname}/../../examples/${name}.js`;

function program(name, text) {
  fs.writeFileSync(`${folder}/${name}`, text);
  return `${folder}/${name}`;
}

const readStory = (file) => new Story(JSON.parse(fs.readFileSync(file, 'utf8')));
const stepsOf = (story) => Array.from({ length: story.length }, (_, index) => story.step(index));
const sentencesOf = (story) => stepsOf(story).map(({ sentence }) => sentence.join('`'));

// Gives what runGyre does, and the story.
function trace(...words) {
  const result = runGyre(['trace', '--format=story', `--out=${folder}/story.json`, ...words]);
  return { ...result, story: readStory(`${folder}/story.json`) };
}

// A line for each step, with its stack and queues. What depends on how fast the machine is, is left out.
function outline(story) {
  const name = (item) => (item.function ? `${item.resumes ? 'rest of ' : ''}fn${item.function.line}` : item.title);
  const lines = stepsOf(story).flatMap(({ index, type, phase, top, line, place }) => {
    const isSocketNews = !top && (type === 'cancel' || place === 'background');
    if (isSocketNews || /busy|sleep|work/.test(type)) return [];
    const stack = [];
    for (let frame = top; frame; frame = frame.caller)
      stack.unshift(/\.m?js$/.test(frame.function.label) ? 'file' : `fn${frame.function.line}`);
    const places = {
      stack,
      background: story.itemsIn(['background', 'poolQueue', 'thread'], index).map(({ title }) => title),
      ...Object.fromEntries(story.data.places.slice(4).map((queue) => [queue, story.itemsIn([queue], index).map(name)])),
    };
    const filled = Object.entries(places).filter(([, items]) => items.length > 0);
    const where = type === 'start' ? ` in ${phase}` : line ? ` at ${line.line}` : '';
    return [[type + where, ...filled.map(([title, items]) => `${title}: ${items.join(', ')}`)].join(' | ')];
  });
  return `${lines.join('\n')}\n`;
}

// Runs `use(address)` while `gyre trace --serve` runs.
async function withServer(words, use) {
  const server = spawn(process.execPath, ['trace', '--serve', ...words], { stdio: ['ignore', 'pipe', 'inherit'] });
  try {
    await use(String(await once(server.stdout, 'data')).match(/http:\S+/)[0]);
  } finally {
    server.kill();
  }
}

module.exports = { folder, lesson, outline, program, readStory, sentencesOf, stepsOf, trace, withServer };
