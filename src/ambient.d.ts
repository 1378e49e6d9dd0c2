// What every script under src/ is given (see engine/calls.js).

/** The functions of a JS_MODULE, with its `constants` and the shared `slots`. */
declare function binding(name: string): any;

declare const require: {
  (id: string): any;
  /** The exports of a script, by its path under src/ without ".js", if it has been loaded. */
  loaded(id: string): any;
  guardLoading(): () => void;
};

// Builtins required by their public names, and embedded libraries.
declare module '*';
