// timeout: 120
'use strict';
const assert = require('node:assert');
const { pathToFileURL } = require('node:url');
const { withPage } = require('../browser.js');
const { run, runGyre } = require('../support.js');
const { folder, lesson, program, withServer } = require('./stories.js');

function open(page, ...words) {
  assert.strictEqual(runGyre(['trace', `--out=${folder}/page.html`, ...words]).status, 0);
  return page.goto(pathToFileURL(`${folder}/page.html`).href);
}

const stepNumber = async (page) => Number(await page.textContent('.counter b'));
const queued = (page, name) => page.locator(`[data-queue="${name}"]:visible .chip`).allTextContents();

async function stepUntil(page, words) {
  for (let left = 50; !(await page.textContent('.sentence')).includes(words); left--) {
    assert.ok(left > 0, `no step says "${words}"`);
    await page.keyboard.press('ArrowRight');
  }
}

async function showsQueuesAndObeysKeys(page) {
  await open(page, '--virtual-time', lesson('order-in-io-callback'));
  await page.evaluate(() => {
    const { MutationObserver, document } = globalThis;
    new MutationObserver(() => (globalThis.flown ??= document.querySelector('.flying')?.textContent)).observe(document.body, {
      childList: true,
    });
  });
  await stepUntil(page, 'joins the nextTick queue');
  assert.strictEqual(await page.evaluate(() => globalThis.flown), 'fs.readFile');
  const [tick, reaction] = ["() => console.log('2. tick')", "() => console.log('3. promise reaction')"];
  assert.deepStrictEqual(await queued(page, 'nextTick queue'), [tick]);
  assert.deepStrictEqual(await queued(page, 'Microtask queue'), [reaction]);
  assert.strictEqual(await page.getAttribute('.line.current', 'data-line'), '7');
  assert.strictEqual(await page.textContent('.frames code'), 'readFile callback');
  assert.match(await page.textContent('.background'), /1 ms timer.*1 ms left/);
  assert.strictEqual(await page.textContent('.phase.current'), 'I/O');

  await page.keyboard.press('s');
  assert.deepStrictEqual(await queued(page, 'Microtask queue'), [tick, reaction]);
  assert.ok(!(await page.isVisible('.timeline')));
  await page.click('[data-queue="Callback queue"] .chip');
  assert.match(
    await page.textContent('.history'),
    /4\. immediate.* by readFile callback at order-in-io-callback\.js:5\. It waits/,
  );
  await page.click('text=See it run');
  assert.match(await page.textContent('.sentence'), /in its immediates phase/);

  await page.keyboard.press('End');
  assert.match(await page.textContent('.prints'), /^1\..*\n2\..*\n3\..*\n4\..*\n5\. timer\n$/);
  await page.locator('input[type=range]').fill('3');
  await page.keyboard.press('ArrowLeft');
  assert.strictEqual(await stepNumber(page), 3);
  assert.strictEqual(await page.textContent('.prints'), '');
  for (const key of ['+', '+', '+', 'Space']) await page.keyboard.press(key);
  await page.waitForSelector('.sentence:has-text("the program ends")');

  await page.keyboard.press('t');
  assert.strictEqual(await page.getAttribute('html', 'data-theme'), 'dark');
  await page.keyboard.press('?');
  assert.ok(await page.isVisible('text=Microtasks go first'));
}

async function keepsTextAsText(page) {
  const markup = '</script><!--<img src=x onerror=alert(1)>';
  await open(page, program('<b>&amp;.js', `console.log('${markup}')`));
  await page.keyboard.press('End');
  assert.strictEqual(await page.textContent('.prints'), `${markup}\n`);
  assert.strictEqual(await page.textContent('.line'), `console.log('${markup}')`);
  assert.strictEqual(await page.title(), '<b>&amp;.js · gyre trace');
  assert.strictEqual(await page.locator('img').count(), 0);
}

async function runsWhatIsTyped(page, address) {
  await page.goto(address);
  await page.waitForSelector('.lines:has-text("Promise reactions are microtasks")');
  await page.selectOption('[aria-label=Lesson]', 'timer-or-immediate.js');
  await page.waitForSelector('.lines:has-text("these two race")');
  await page.click('button:text("Edit")');
  await page.fill('textarea', 'queueMicrotask(() => console.log(6 * 7));');
  await page.keyboard.press('Control+Enter');
  await page.waitForSelector('.lines:has-text("6 * 7")');
  await page.keyboard.press('End');
  assert.strictEqual(await page.textContent('.prints'), '42\n');
}

run(() =>
  withPage(async (page) => {
    await showsQueuesAndObeysKeys(page);
    await keepsTextAsText(page);
    await withServer([], (address) => runsWhatIsTyped(page, address));
  }),
);
