// Two visits each add one to a counter in a file. The second comes 20 ms later, so the total is nearly always 2.
// `gyre explore examples/lost-update.js` finds the order in which it is not.
const { mkdtempSync, readFileSync, rmSync, writeFileSync } = require('node:fs');
const { readFile, writeFile } = require('node:fs/promises');

const folder = mkdtempSync(`${require('node:os').tmpdir()}/counter-`);
const file = `${folder}/visits`;
writeFileSync(file, '0');

async function visit() {
  const visits = Number(await readFile(file, 'utf8'));
  await writeFile(file, String(visits + 1));
}

visit();
setTimeout(visit, 20);

process.on('exit', () => {
  console.log('visits:', readFileSync(file, 'utf8'));
  rmSync(folder, { recursive: true });
});
