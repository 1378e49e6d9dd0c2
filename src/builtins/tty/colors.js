// How many colours a terminal shows, going by the environment.
'use strict';
const process = require('process');
const { validateInteger } = require('../../runtime/validate.js');

// Depths are in bits.
const [NONE, BASIC, INDEXED, FULL] = [1, 4, 8, 24];

/** @type {Record<string, number>} */
const FORCED = { '': BASIC, 1: BASIC, true: BASIC, 2: INDEXED, 3: FULL };
/** @type {Record<string, number>} */
const BUILD_SERVICES = {
  APPVEYOR: INDEXED,
  BUILDKITE: INDEXED,
  CIRCLECI: FULL,
  DRONE: INDEXED,
  GITEA_ACTIONS: FULL,
  GITHUB_ACTIONS: FULL,
  GITLAB_CI: INDEXED,
  TRAVIS: INDEXED,
};
const BASIC_TERMINALS = /^(eterm|cons25|console|cygwin|dtterm|gnome|hurd|jfbterm|konsole|kterm|mlterm|putty|st)$/;
const BASIC_FAMILIES = /ansi|color|linux|direct|^con\d*x\d|^rxvt|^screen|^xterm|^vt100|^vt220/;

/** @typedef {Record<string, string | undefined>} Environment */

let hasWarned = false;

/** @param {Environment} env @param {string} forced */
function forcedDepth(env, forced) {
  if (!Object.hasOwn(FORCED, forced)) return NONE;
  const ignored = ['NODE_DISABLE_COLORS', 'NO_COLOR'].filter((name) => env[name]);
  if (ignored.length > 0 && !hasWarned) {
    hasWarned = true;
    process.emitWarning(`The '${ignored.join("' and '")}' env is ignored due to the 'FORCE_COLOR' env being set.`, 'Warning');
  }
  return FORCED[forced];
}

/** @param {Environment} env */
function terminalDepth({ TERM = '', TERM_PROGRAM, TERM_PROGRAM_VERSION, COLORTERM }) {
  if (TERM_PROGRAM === 'iTerm.app') return /^[3-9]|^\d\d/.test(TERM_PROGRAM_VERSION ?? '') ? FULL : INDEXED;
  if (TERM_PROGRAM === 'HyperTerm' || TERM_PROGRAM === 'MacTerm') return FULL;
  if (TERM_PROGRAM === 'Apple_Terminal') return INDEXED;
  const term = TERM.toLowerCase();
  if (COLORTERM === 'truecolor' || COLORTERM === '24bit') return FULL;
  if (/truecolor|^(mosh|terminator|rxvt-unicode-24bit|xterm-kitty)$/.test(term)) return FULL;
  if (term.startsWith('xterm-256')) return INDEXED;
  return BASIC_TERMINALS.test(term) || BASIC_FAMILIES.test(term) || COLORTERM ? BASIC : NONE;
}

/** @param {Environment} env */
function getColorDepth(env = process.env) {
  if (env.FORCE_COLOR !== undefined) return forcedDepth(env, env.FORCE_COLOR);
  if (env.NODE_DISABLE_COLORS || env.NO_COLOR || env.TERM === 'dumb') return NONE;
  if (env.TMUX) return FULL;
  if ('TF_BUILD' in env && 'AGENT_NAME' in env) return BASIC;
  if ('CI' in env) {
    const service = Object.keys(BUILD_SERVICES).find((name) => name in env);
    if (service) return BUILD_SERVICES[service];
    return env.CI_NAME === 'codeship' ? INDEXED : NONE;
  }
  if ('TEAMCITY_VERSION' in env) return /^(9\.0*[1-9]\d*|\d{2,})\./.test(env.TEAMCITY_VERSION ?? '') ? BASIC : NONE;
  return terminalDepth(env);
}

/** @param {any} [count] @param {Environment} [env] */
function hasColors(count, env) {
  if (env === undefined && (count === undefined || (typeof count === 'object' && count !== null))) [count, env] = [16, count];
  validateInteger(count, 'count', 2);
  return count <= 2 ** getColorDepth(env);
}

/** @param {any} stream Or the descriptor of a terminal. @returns {boolean} */
function wantsColor(stream) {
  if (process.env.FORCE_COLOR !== undefined || typeof stream === 'number') return getColorDepth() > 2;
  if (!stream?.isTTY) return false;
  return typeof stream.getColorDepth === 'function' ? stream.getColorDepth() > 2 : true;
}

module.exports = { getColorDepth, hasColors, wantsColor };
