// timeout: 90
'use strict';
const assert = require('node:assert');
const fs = require('node:fs');
const { pathToFileURL } = require('node:url');
const { withPage } = require('../browser.js');
const { run, tempFolder } = require('../support.js');
const { examine } = require('./support.js');

const file = `${tempFolder()}/<b>app.js`;
fs.writeFileSync(
  file,
  `const server = require('http').createServer(function answer(request, response) {
     response.end(require('child_process').execSync('sleep 0.15')); // </script><img src=x>
   }).listen(0, '127.0.0.1', async () => {
     for (let i = 0; i < 6; i++) await fetch('http://127.0.0.1:' + server.address().port + '/a&lt;?token=' + 'sec' + 'ret');
     server.close();
   });`,
);

run(async () => {
  const examined = await examine([file]);
  assert.ok(!fs.readFileSync(examined.page, 'utf8').includes('token=secret'));
  await withPage(async (page) => {
    await page.goto(pathToFileURL(examined.page).href);
    assert.strictEqual(await page.textContent('main > :first-child h2'), '1 finding');
    assert.strictEqual(await page.textContent('.place'), `${file}:2`);
    assert.match(await page.textContent('.guilty'), /execSync.*<\/script><img src=x>/);
    assert.deepStrictEqual(await page.locator('.requests code').allTextContents(), Array(6).fill('GET /a&lt;'));
    assert.deepStrictEqual([await page.locator('canvas').count(), await page.locator('img, b').count()], [7, 0]);
    await page.click('.flame .own');
    assert.match(await page.textContent('.flame button'), /^answer <b>app\.js:2/);
  });
});
