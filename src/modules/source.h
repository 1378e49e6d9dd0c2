/* The one way from a program's source text to the engine. */
#pragma once

#include "runtime/runtime.h"
#include "syntax/syntax.h"

/*
 * Rewrites `text`, which it takes over, and evaluates the outcome. The text is kept under `url` for stacks and messages.
 * `result` is always to be freed.
 */
js_value source_run(js_env *env, buf text, const char *url, syntax_options options, syntax_result *result);

/* Throws the error that modules/syntax-errors.js makes for a place in a text that has been run. */
js_value source_throw_at(js_env *env, const char *url, syntax_span span, const char *message);

/* Calls a function that one of gyre's scripts exports. */
js_value source_call_script(js_env *env, const char *id, const char *name, size_t count, const js_value *arguments);
