// For `gyre trace --serve`: the lessons, a place to change one, and the button that runs it.
'use strict';
const { element } = require('../../ui/dom.js');

const FIRST_LESSON = 'promise-before-timer.js';

class Editor {
  /**
   * @param {{ programs: Record<string, string>, first?: string }} data
   * @param {(story: any) => void} onStory
   */
  constructor({ programs, first = FIRST_LESSON }, onStory) {
    this.onStory = onStory;
    // What was typed is kept when another lesson is chosen.
    this.text = element('textarea', {
      spellcheck: false,
      autocapitalize: 'off',
      'aria-label': 'Code',
      oninput: () => (programs[this.names.value] = this.text.value),
    });
    const choose = () => {
      this.text.value = programs[this.names.value];
      this.text.setSelectionRange(0, 0);
      this.run();
    };
    const options = Object.keys(programs).map((name) => element('option', { selected: name === first ? '' : undefined }, name));
    this.names = element('select', { 'aria-label': 'Lesson', onchange: choose }, ...options);
    this.virtualTime = element('input', { type: 'checkbox' });
    this.status = element('span.status', { role: 'status' });
    this.runButton = element('button.primary', { title: 'Run (Ctrl+Enter)', onclick: () => this.run() }, 'Run');
    this.editButton = element('button', { 'aria-pressed': false, onclick: () => this.setEditing(!this.isEditing) }, 'Edit');
    this.isEditing = false;
    this.controls = [this.names, this.editButton, this.runButton];
    const skipping = element('label', {}, this.virtualTime, ' Skip waiting for timers (virtual time)');
    this.element = element('div.editor', { hidden: '' }, this.text, skipping);
    choose();
  }

  /** @param {boolean} isEditing */
  setEditing(isEditing) {
    this.isEditing = isEditing;
    this.element.hidden = !isEditing;
    this.editButton.setAttribute('aria-pressed', isEditing);
    if (isEditing) this.text.focus();
  }

  async run() {
    if (this.runButton.disabled) return;
    const name = this.names.value;
    this.runButton.disabled = this.names.disabled = true;
    this.status.textContent = 'Running…';
    try {
      const body = JSON.stringify({ name, text: this.text.value, virtualTime: this.virtualTime.checked });
      const response = await fetch(`/run${location.search}`, { method: 'POST', body });
      if (!response.ok) throw new Error(await response.text());
      const { run, story } = await response.json();
      if (!story) throw new Error('The program ended without leaving a trace.');
      for (const file of story.files) if (file[0] === run.ranAs) file[0] = name;
      story.texts = story.texts.map((/** @type {string} */ text) => text.replaceAll(run.ranAs, name));
      for (const spot of story.spots) if (spot[2] === run.ranAs) spot[2] = name;
      this.status.textContent = run.timedOut ? `Stopped after ${run.seconds} s, the limit for a run.` : '';
      this.setEditing(false);
      this.onStory({ ...story, script: name });
    } catch (error) {
      this.status.textContent =
        error instanceof TypeError ? 'The server does not answer. Is gyre trace --serve still running?' : error.message;
    }
    this.runButton.disabled = this.names.disabled = false;
  }
}

module.exports = { Editor };
