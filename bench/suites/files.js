'use strict';
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { pipeline } = require('node:stream/promises');

const MB = 2 ** 20;
const text = (size) => 'A line of plain text, of the kind that a source file holds.\n'.repeat(size / 50).slice(0, size);

// A row that runs in a new folder, with a file of `size` bytes.
const withFile = (size, run) => ({
  setup() {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'gyre-bench-'));
    const file = path.join(folder, 'file');
    fs.writeFileSync(file, text(size));
    return { folder, file };
  },
  run,
  teardown: ({ folder }) => fs.rmSync(folder, { recursive: true }),
});

// A row that runs beside a tree of 100 folders with 20 small files each.
const withTree = (run) => ({
  ...withFile(0, run),
  setup() {
    const { folder } = withFile(0).setup();
    const tree = path.join(folder, 'tree');
    for (let i = 0; i < 100; i++) {
      const leaf = path.join(tree, `a${i % 10}`, `b${i}`);
      fs.mkdirSync(leaf, { recursive: true });
      for (let j = 0; j < 20; j++) fs.writeFileSync(path.join(leaf, `file-${j}.${j % 2 ? 'js' : 'md'}`), 'x');
    }
    return { folder, tree };
  },
});

const repeat = (count, action) => (made) => {
  for (let i = 0; i < count; i++) action(made, i);
};

const inTurn = (count, action) => async (made) => {
  for (let i = 0; i < count; i++) await action(made, i);
};

const atOnce = (width, count, action) => (made) =>
  Promise.all(Array.from({ length: width }, () => inTurn(count / width, action)(made)));

const small = text(1024);

module.exports = {
  'promises.readFile 1 KB, 10,000 in turn': withFile(
    1024,
    inTurn(10_000, ({ file }) => fs.promises.readFile(file)),
  ),
  'promises.readFile 1 KB, 32,000, 64 at once': withFile(
    1024,
    atOnce(64, 32_000, ({ file }) => fs.promises.readFile(file, 'utf8')),
  ),
  'promises.readFile 32 MB as text, 10 times': withFile(
    32 * MB,
    inTurn(10, ({ file }) => fs.promises.readFile(file, 'utf8')),
  ),
  'readFileSync 1 KB, 50,000 times': withFile(
    1024,
    repeat(50_000, ({ file }) => fs.readFileSync(file)),
  ),
  'readFileSync 20 KB as text, 20,000 times': withFile(
    20_000,
    repeat(20_000, ({ file }) => fs.readFileSync(file, 'utf8')),
  ),
  'statSync, 200,000 times': withFile(
    0,
    repeat(200_000, ({ file }) => fs.statSync(file).isFile()),
  ),
  'statSync of a missing file, 50,000 times': withFile(
    0,
    repeat(50_000, ({ file }) => {
      try {
        return fs.statSync(`${file}.missing`);
      } catch {
        return undefined;
      }
    }),
  ),
  'promises.stat, 64,000, 64 at once': withFile(
    0,
    atOnce(64, 64_000, ({ file }) => fs.promises.stat(file)),
  ),
  'realpathSync, 50,000 times': withFile(
    0,
    repeat(50_000, ({ file }) => fs.realpathSync(file)),
  ),
  'promises.appendFile 1 KB, 5,000 in turn': withFile(
    0,
    inTurn(5000, ({ file }) => fs.promises.appendFile(file, small)),
  ),
  'writeSync of a line, 200,000 times': withFile(0, ({ file }) => {
    const fd = fs.openSync(file, 'w');
    for (let i = 0; i < 200_000; i++) fs.writeSync(fd, 'a line in a log\n');
    fs.closeSync(fd);
  }),
  'readdirSync of 2,000 files, recursive, 50 times': withTree(
    repeat(50, ({ tree }) => fs.readdirSync(tree, { recursive: true, withFileTypes: true })),
  ),
  'globSync over 2,000 files, 20 times': withTree(repeat(20, ({ tree }) => fs.globSync('**/*.js', { cwd: tree }))),
  'promises.cp and rm of 2,000 files': withTree(async ({ tree }) => {
    await fs.promises.cp(tree, `${tree}-copy`, { recursive: true });
    await fs.promises.rm(`${tree}-copy`, { recursive: true });
  }),
  'createReadStream of 64 MB, 4 times': withFile(
    64 * MB,
    inTurn(4, ({ file }) => new Promise((resolve) => fs.createReadStream(file).on('close', resolve).resume())),
  ),
  'copy of 64 MB through streams': withFile(64 * MB, ({ file }) =>
    pipeline(fs.createReadStream(file), fs.createWriteStream(`${file}-copy`)),
  ),
  'path.join, resolve and parts, 500,000 times'() {
    let length = 0;
    for (let i = 0; i < 500_000; i++) {
      const file = path.resolve('/srv/app', path.join('node_modules', `package-${i & 63}`, '../lib/index.js'));
      length += path.dirname(file).length + path.basename(file).length + path.extname(file).length;
    }
    return length;
  },
};
