'use strict';
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const express = require('./http.js')['Express 5'];

// Gives `measure` a page that has not opened the long trace yet, and that trace's address.
const onLongTrace = (measure) => ({
  async measure({ name, command: [gyre] }) {
    if (name !== 'gyre') return undefined;
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'gyre-bench-'));
    let figure;
    try {
      execFileSync(gyre, ['trace', path.join(__dirname, '../programs/many-steps.js')], { cwd: folder, stdio: 'ignore' });
      await require('../../tests/browser.js').withPage(async (page) => {
        figure = await measure(page, `file://${folder}/gyre-trace.html`);
      });
    } finally {
      fs.rmSync(folder, { recursive: true });
    }
    return figure;
  },
});

module.exports = {
  // The other runtimes are not traced.
  'Express 5 under gyre trace': {
    ...express,
    measure: ({ name, command }) =>
      express.measure({ command: name === 'gyre' ? [...command, 'trace', '--out=/dev/null'] : command }),
  },
  'opening a page of 100,000 steps': onLongTrace(async (page, address) => {
    await page.goto(address);
    return page.evaluate(
      () => new Promise((resolve) => globalThis.requestAnimationFrame(() => setTimeout(() => resolve(performance.now())))),
    );
  }),
  'one step in a page of 100,000, with its layout': onLongTrace(async (page, address) => {
    await page.goto(address);
    await page.locator('input[type=range]').fill('50000');
    return page.evaluate(() => {
      const start = performance.now();
      for (let i = 0; i < 100; i++) globalThis.document.querySelector('[aria-label="Step forward"]').click();
      return (performance.now() - start) / 100;
    });
  }),
};
