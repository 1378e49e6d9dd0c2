// exec and execFile, which gather a child's output.
'use strict';
const { validateFunction, validateObject } = require('../../runtime/validate.js');
const { checkText, isGiven, limitsOf } = require('./command.js');

const MAX_BUFFER = 1024 * 1024;

/** @param {any} args @param {any} options @param {any} [callback] Each may be left out. */
function execFileArguments(args, options, callback) {
  if (isGiven(args) && !Array.isArray(args)) [args, options, callback] = [[], args, options];
  if (typeof options === 'function') [options, callback] = [undefined, options];
  if (isGiven(options)) validateObject(options, 'options');
  if (isGiven(callback)) validateFunction(callback, 'callback');
  return { args: args ?? [], options: { __proto__: null, ...options }, callback };
}

/** @param {unknown} command @param {any} options @param {any} [callback] */
function execArguments(command, options, callback) {
  checkText(command, 'command');
  if (typeof options === 'function') [options, callback] = [undefined, options];
  return {
    options: { __proto__: null, ...options, shell: typeof options?.shell === 'string' ? options.shell : true },
    callback,
  };
}

/**
 * @param {any} stream @param {string | undefined} encoding @param {number} limit In bytes. @param {() => void} onOverflow
 * @returns {() => unknown} Gives what has come so far.
 */
function gather(stream, encoding, limit, onOverflow) {
  const { Buffer } = require('buffer');
  /** @type {any[]} */
  const chunks = [];
  let size = 0;
  if (encoding) stream?.setEncoding(encoding);
  stream?.on('data', (/** @type {any} */ chunk) => {
    const room = limit - size;
    size += limit === Infinity ? 0 : Buffer.byteLength(chunk, stream.readableEncoding);
    if (room >= 0) chunks.push(size > limit ? chunk.slice(0, room) : chunk);
    if (size > limit) onOverflow();
  });
  return () => (encoding || stream?.readableEncoding ? chunks.join('') : Buffer.concat(chunks));
}

/** @param {string} file @param {unknown} [givenArgs] @param {unknown} [givenOptions] @param {unknown} [givenCallback] */
function execFile(file, givenArgs, givenOptions, givenCallback) {
  const { codedError, describeErrno } = require('../../runtime/errors.js');
  const { args, options, callback } = execFileArguments(givenArgs, givenOptions, givenCallback);
  const { timeout, maxBuffer = MAX_BUFFER, killSignal } = limitsOf(options);
  const { argv0, cwd, env, uid, gid, shell, signal } = options;
  const child = require('./child.js').spawn(file, args, { argv0, cwd, env, uid, gid, shell, signal, killSignal });
  const wanted = 'encoding' in options ? options.encoding : 'utf8';
  const encoding = require('buffer').Buffer.isEncoding(wanted) ? wanted : undefined;
  /** @type {any} */
  let failure;
  let finished = false;

  const [stdout, stderr] = ['stdout', 'stderr'].map((name) =>
    gather(child[name], encoding, maxBuffer ?? Infinity, () => {
      failure ??= codedError(RangeError, 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER', `${name} maxBuffer length exceeded`);
      stop();
    }),
  );
  const timer = timeout > 0 && require('timers').setTimeout(stop, timeout);

  function closeOutputs() {
    child.stdout?.destroy();
    child.stderr?.destroy();
  }

  function stop() {
    closeOutputs();
    try {
      child.kill(killSignal);
    } catch (error) {
      failure = error;
      finish(null, null);
    }
  }

  /** @param {number | null} code @param {string | null} signalName */
  function finish(code, signalName) {
    if (finished) return;
    finished = true;
    if (timer) timer.close();
    if (!callback) return;
    let outputs = ['', ''];
    try {
      outputs = /** @type {any} */ ([stdout(), stderr()]);
    } catch (error) {
      failure ??= error;
    }
    const cmd = [file, ...args].join(' ');
    if (!failure && code !== 0) {
      const facts = {
        code: code !== null && code < 0 ? describeErrno(code)[0] : code,
        killed: child.killed,
        signal: signalName,
      };
      failure = Object.assign(new Error(`Command failed: ${cmd}\n${outputs[1]}`), facts);
    }
    callback(failure ? Object.assign(failure, { cmd }) : null, ...outputs);
  }

  return child.on('close', finish).on('error', (/** @type {unknown} */ error) => {
    failure = error;
    closeOutputs();
    finish(null, null);
  });
}

/** @param {string} command @param {unknown} [options] @param {unknown} [callback] */
function exec(command, options, callback) {
  const call = execArguments(command, options, callback);
  return require('./index.js').execFile(command, call.options, call.callback);
}

for (const start of [exec, execFile]) {
  const { [start.name]: value } = {
    [start.name](/** @type {[string, ...any]} */ ...args) {
      const { promise, resolve, reject } = Promise.withResolvers();
      /** @param {Error | null} error @param {unknown} stdout @param {unknown} stderr */
      const settle = (error, stdout, stderr) =>
        error ? reject(Object.assign(error, { stdout, stderr })) : resolve({ stdout, stderr });
      return Object.assign(promise, { child: Reflect.apply(start, undefined, [...args, settle]) });
    },
  };
  Object.defineProperty(start, Symbol.for('nodejs.util.promisify.custom'), { value });
}

module.exports = { MAX_BUFFER, exec, execArguments, execFile, execFileArguments };
