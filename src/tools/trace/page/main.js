// The page of a trace. Its data is either one story, or the programs that a server offers to run.
'use strict';
const data = require('data');
const { element, header } = require('../../ui/dom.js');
const { Editor } = require('./editor.js');
const { guide } = require('./guide.js');
const { Story } = require('./model.js');
const { Player } = require('./player.js');

/** @type {InstanceType<typeof Player> | undefined} */
let player;
const stage = element('div.stage');
const notice = element('span.badge', { style: '--hue: var(--amber)', hidden: '' });
const editor = data.programs && new Editor(data, play);

/** @param {any} told */
function play(told) {
  player?.pause();
  player = new Player(new Story(told));
  notice.hidden = told.droppedEvents === 0;
  notice.textContent = `${told.droppedEvents.toLocaleString('en')} earlier events dropped`;
  if (editor) player.source.element.append(editor.element);
  stage.replaceChildren(player.element);
  player.show(0);
}

/** @param {string} text @param {string} name The class that it gives the page. @param {string} key */
function toggle(text, name, key) {
  const onclick = () => button.setAttribute('aria-pressed', document.documentElement.classList.toggle(name));
  const button = element('button', { 'aria-pressed': false, title: `${text} (${key})`, onclick }, text);
  return button;
}

const dialog = guide();
const buttons = {
  s: toggle('Simple view', 'is-simple', 'S'),
  b: toggle('Big text', 'is-big', 'B'),
  '?': element('button', { title: 'The rules and the keys (?)', onclick: () => dialog.showModal() }, 'How it works'),
};
const top = header(
  'trace',
  editor ? editor.status : data.script,
  notice,
  ...(editor?.controls ?? []),
  ...Object.values(buttons),
);
/** @type {Record<string, HTMLElement>} */
const buttonsByKey = { ...buttons, t: top.querySelector('.theme') };

addEventListener('keydown', (event) => {
  const target = /** @type {HTMLElement} */ (event.target);
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (key === 'Enter' && (event.ctrlKey || event.metaKey)) editor?.run();
  if (event.ctrlKey || event.metaKey || event.altKey || dialog.open || target.matches('textarea, [type=checkbox]')) return;
  // Space presses what the Tab key has reached.
  if (key === ' ' && target.matches('button:focus-visible, select:focus-visible')) return;
  buttonsByKey[key]?.click();
  if (key in buttonsByKey || player?.press(key)) event.preventDefault();
});
// A button that was clicked must not take the next Space for itself.
addEventListener('pointerup', ({ target }) => /** @type {HTMLElement} */ (target).closest('button')?.blur());
addEventListener('themechange', () => player?.timeline.draw());

document.body.append(top, stage, dialog);
if (!editor) play(data);
