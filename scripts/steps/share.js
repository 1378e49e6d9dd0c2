// Writes the man page, the shell completions and the licences. gyre runs it, so that the first two come from its own help.
// Usage: gyre share.js FOLDER JANSSON_LICENCE
'use strict';
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const zlib = require('node:zlib');
const { dependencies } = require('../../package.json');

const [folder, janssonLicence] = process.argv.slice(2);
const root = path.join(__dirname, '../..');

const helpOf = (...words) => execFileSync(process.execPath, [...words, '--help'], { encoding: 'utf8' });
const optionsIn = (help) => Array.from(help.matchAll(/^ +(?:-\w, )?(--[\w.-]+)/gm), (match) => match[1]).join(' ');
const mainHelp = helpOf();
const commands = Array.from(mainHelp.matchAll(/^ +gyre ([a-z]+) /gm), ([, name]) => ({ name, help: helpOf(name) }));

const escape = (text) => text.replaceAll('\\', '\\e').replaceAll('-', '\\-').replace(/^[.']/, '\\&$&');

function roffOfLine(line) {
  if (line === '') return '.PP';
  if (/^\w+:$/.test(line)) return `.SS ${line.slice(0, -1)}`;
  const usage = line.match(/^(?:Usage:| ) +(gyre .*?)(?: {2,}.*)?$/);
  if (usage) return `.B ${escape(usage[1])}\n.br`;
  const entry = line.match(/^ +((?:-\w, )?(?:--\S+|[A-Z_]+)(?: [A-Z[]\S+| [A-Z])?) +(.*)/);
  return entry ? `.TP\n.B ${escape(entry[1])}\n${escape(entry[2])}` : escape(line.trim());
}

function manPage() {
  const section = (title, help) => [`.SH ${title}`, ...help.trimEnd().split('\n').map(roffOfLine)];
  return [
    `.TH GYRE 1 "" "gyre ${process.versions.gyre}"`,
    '.SH NAME',
    'gyre \\- run Node.js programs, and see into their event loop',
    ...section('SYNOPSIS', mainHelp),
    ...commands.flatMap(({ name, help }) => section(`GYRE ${name.toUpperCase()}`, help)),
    '.SH SEE ALSO',
    'The manual is installed in share/doc/gyre.\n',
  ].join('\n');
}

// File names are offered too, by -o default, when none of these words match.
const bashCompletion = () => `_gyre() {
  local word=\${COMP_WORDS[COMP_CWORD]} options='${optionsIn(mainHelp)}'
  case \${COMP_WORDS[1]} in
${commands.map(({ name, help }) => `    ${name}) options+=' ${optionsIn(help)}' ;;`).join('\n')}
  esac
  if [[ $word == -* ]]; then
    mapfile -t COMPREPLY < <(compgen -W "$options" -- "$word")
  elif ((COMP_CWORD == 1)); then
    mapfile -t COMPREPLY < <(compgen -f -W '${commands.map(({ name }) => name).join(' ')}' -- "$word")
  fi
}
complete -o default -o filenames -F _gyre gyre
`;

const zshCompletion = () => `#compdef gyre
local -a names=(${optionsIn(mainHelp)})
case $words[2] in
${commands.map(({ name, help }) => `  ${name}) names+=(${optionsIn(help)}) ;;`).join('\n')}
esac
[[ $PREFIX == -* ]] && compadd -a names && return
((CURRENT == 2)) && compadd ${commands.map(({ name }) => name).join(' ')}
_files
`;

function licenceOfPackage(name) {
  const home = path.join(root, 'node_modules', name);
  const file = fs.readdirSync(home).find((entry) => /^licen[cs]e/i.test(entry));
  return [`${name}, which gyre embeds`, path.join(home, file)];
}

function licences() {
  const parts = [
    ['gyre', path.join(root, 'LICENSE')],
    ...Object.keys(dependencies).map(licenceOfPackage),
    ['jansson, which gyre embeds', janssonLicence],
  ];
  return parts.map(([title, file]) => `${title}\n${'='.repeat(title.length)}\n\n${fs.readFileSync(file, 'utf8')}`).join('\n\n');
}

for (const [name, content] of Object.entries({
  'man/man1/gyre.1.gz': zlib.gzipSync(manPage(), { level: 9 }),
  'bash-completion/completions/gyre': bashCompletion(),
  'zsh/vendor-completions/_gyre': zshCompletion(),
  'doc/gyre/copyright': licences(),
})) {
  const file = path.join(folder, name);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, content);
}
