/* The memory of an ArrayBuffer or a SharedArrayBuffer, on its way from one thread's engine to another's. */
#pragma once

#include "engine/js.h"

typedef struct js_handover js_handover;

/* Detaches an ArrayBuffer, or shares a SharedArrayBuffer. NULL after throwing. */
js_handover *js_handover_new(js_env *env, js_value buffer);

/* The same memory if it is shared, and otherwise a copy. NULL after throwing. */
js_handover *js_handover_copy(js_env *env, const js_handover *handover);

/* Each of these ends the handover, on any thread that has an engine. */
js_value js_handover_receive(js_env *env, js_handover *handover);
void js_handover_free(js_env *env, js_handover *handover);

/* A WebAssembly.Module's compiled code, which all threads may share. Each of these holds or ends one reference to it. */
typedef struct js_wasm_code js_wasm_code;

/* NULL, with nothing thrown, if `value` is no module or this engine cannot share one. */
js_wasm_code *js_wasm_code_of(js_env *env, js_value value);
js_wasm_code *js_wasm_code_retain(js_wasm_code *code);
js_value js_wasm_code_receive(js_env *env, js_wasm_code *code);
