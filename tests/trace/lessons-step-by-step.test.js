// timeout: 90
// flags: --expose-internals
// In fixtures/NAME.steps, "fn4" is the function that starts on line 4.
'use strict';
const assert = require('node:assert');
const fs = require('node:fs');
const { lesson, outline, sentencesOf, stepsOf, trace } = require('./stories.js');

const lessons = Object.keys(require('gyre:internal/lessons')).map((file) => file.replace('.js', ''));
assert.ok(lessons.length >= 8);
const sentences = {};

for (const name of lessons.filter((each) => each !== 'five-hashes')) {
  const { story, status, stderr } = trace('--virtual-time', lesson(name));
  assert.strictEqual(status, 0, stderr);
  assert.strictEqual(outline(story), fs.readFileSync(`${__dirname}/fixtures/${name}.steps`, 'utf8'), name);
  sentences[name] = sentencesOf(story).join('\n');
}
assert.match(sentences['blocking-delays-timer'], /has been ready for (299|300) ms, but the stack is not empty\./);
assert.match(sentences['promise-before-timer'], /every microtask goes before `\(\) => console.log\('3\. the timer/);

// The long hashes end in any order, so each step is held to what must be true of it.
const { story } = trace(lesson('five-hashes'));
const tinyHash = story.items.find((item) => item?.site?.line === 10);
let hashesEnded = 0;
let mostAtOnce = 0;
for (const { index, type, top, subject } of stepsOf(story)) {
  const hashing = story.itemsIn(['thread'], index).filter(({ title }) => title === 'crypto.pbkdf2');
  assert.strictEqual(new Set(hashing.map(({ thread }) => thread)).size, hashing.length);
  mostAtOnce = Math.max(mostAtOnce, hashing.length);
  if (type === 'ready' && subject.title === 'crypto.pbkdf2') hashesEnded++;
  if (hashesEnded === 0 && index >= tinyHash.scheduledStep) assert.ok(story.itemsIn(['poolQueue'], index).includes(tinyHash));
  if (type === 'start' && subject.sort === 'job') {
    assert.ok(story.itemsIn(['poll'], index - 1).includes(subject));
    assert.deepStrictEqual([top.depth, top.function.line], [1, 7]);
  }
}
assert.deepStrictEqual([hashesEnded, mostAtOnce], [5, 4]);
assert.deepStrictEqual(
  story
    .rows()
    .map(([name]) => name)
    .slice(0, 5),
  ['main thread', 'CPU thread 1', 'CPU thread 2', 'CPU thread 3', 'CPU thread 4'],
);
