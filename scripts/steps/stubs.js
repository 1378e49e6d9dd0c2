// Writes the stubs through which gyre calls the libraries that it loads on first use (see src/base/library.h).
// Usage: stubs.js OUTPUT "LIBRARY;..." OBJECT...
'use strict';
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');

const [output, libraryList, ...objectLists] = process.argv.slice(2);
const run = (program, ...args) => execFileSync(program, args, { encoding: 'utf8', maxBuffer: 2 ** 26 });
const namesIn = (listing, pattern) => new Set(Array.from(listing.matchAll(pattern), (match) => match[1]));

const jumps = {
  x64: (slot) => `jmp *${slot}(%rip)`,
  arm64: (slot) => `adrp x16, ${slot}; ldr x16, [x16, :lo12:${slot}]; br x16`,
};
const jump = jumps[process.arch];
if (!jump) throw new Error(`gyre builds on x64 and arm64, not on ${process.arch}`);

const wanted = namesIn(run('nm', '-u', ...objectLists.join(';').split(';')), / U (\w+)/g);

function stubsFor(file) {
  const symbol = `library_${path.basename(file).match(/^lib(\w+)/)[1]}`;
  const [soname] = namesIn(run('readelf', '-d', file), /SONAME.*\[(.+)\]/g);
  const names = [...namesIn(run('nm', '-D', '--defined-only', file), / T (\w+)/g)].filter((name) => wanted.has(name));
  const define = (name) => `.globl ${name}\n.hidden ${name}\n${name}:`;
  return `.text
.balign 8
${names.map((name, i) => `${define(name)} ${jump(`.L${symbol}_addresses + ${i * 8}`)}`).join('\n')}
.section .rodata
.L${symbol}_file: .asciz "${soname}"
.L${symbol}_names: .asciz "${names.map((name) => `${name}\\000`).join('')}"
.bss
.balign 8
.L${symbol}_addresses: .zero ${(names.length + 1) * 8}
.data
.balign 8
${define(symbol)} .quad .L${symbol}_file, .L${symbol}_names, .L${symbol}_addresses, 0
`;
}

const stubs = [...new Set(libraryList.split(';'))].map(stubsFor);
fs.writeFileSync(output, `${stubs.join('')}.section .note.GNU-stack,"",%progbits\n`);
