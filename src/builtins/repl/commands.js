// The commands that start with a dot. Each is called on the REPL.
'use strict';
const fs = require('fs');

/** @type {Record<string, { help: string, action(this: any, argument: string): void }>} */
module.exports = {
  break: {
    help: 'Drop the lines of an unfinished entry',
    action() {
      this.clearBufferedCommand();
      this.displayPrompt();
    },
  },
  clear: {
    help: 'Break, and also start a new context unless it is the global one',
    action() {
      this.clearBufferedCommand();
      if (!this.useGlobal) {
        this.output.write('Clearing context...\n');
        this.resetContext();
      }
      this.displayPrompt();
    },
  },
  editor: {
    help: 'Type several lines, and run them with Ctrl+D',
    action() {
      this.editorMode = true;
      this.output.write('// Entering editor mode (Ctrl+D to finish, Ctrl+C to cancel)\n');
      this.displayPrompt();
    },
  },
  exit: {
    help: 'Exit the REPL',
    action() {
      this.close();
    },
  },
  help: {
    help: 'Print this help message',
    action() {
      const names = Object.keys(this.commands).sort();
      const width = Math.max(...names.map((name) => name.length)) + 3;
      for (const name of names) this.output.write(`.${name.padEnd(width)}${this.commands[name].help ?? ''}\n`);
      this.output.write('\nPress Ctrl+C to abort current expression, Ctrl+D to exit the REPL\n');
      this.displayPrompt();
    },
  },
  load: {
    help: 'Run a file in this session',
    action(file) {
      this.submit(fs.readFileSync(file, 'utf8'));
    },
  },
  save: {
    help: "Save this session's entries to a file",
    action(file) {
      fs.writeFileSync(file, this.lines.join('\n'));
      this.output.write(`Session saved to: ${file}\n`);
      this.displayPrompt();
    },
  },
};
