// Drives headless Chromium. The driver runs on gyre, like the test that uses it.
'use strict';
const assert = require('node:assert');
const { execFileSync } = require('node:child_process');
const { chromium } = require('playwright-core');

const QUIET = ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update'];

// Gives `test` a Playwright page. An error in the page, or a request to another machine, fails the test.
async function withPage(test, options) {
  const executablePath = process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
  const browser = await chromium.launch({
    executablePath,
    args: [...QUIET, '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
  });
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, ...options });
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.stack));
    page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
    page.on('request', (request) => /^(file:|data:|http:\/\/127\.0\.0\.1:)/.test(request.url()) || faults.push(request.url()));
    try {
      await test(page);
    } finally {
      assert.deepStrictEqual(faults, []);
    }
  } finally {
    await browser.close();
  }
}

module.exports = { withPage };
