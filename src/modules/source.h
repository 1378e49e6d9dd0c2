/* The one way from a program's source text to the engine. */
#pragma once

#include "runtime/runtime.h"
#include "syntax/syntax.h"

/*
 * Rewrites `text`, which it takes over and keeps under `url` for stacks and messages, and loads the helpers that it needs.
 * `result->text` is then the code to run, even if nothing was edited. `result` is always to be freed.
 */
bool source_prepare(js_env *env, buf text, const char *url, syntax_options options, syntax_result *result);

/* Throws the error that modules/syntax-errors.js makes for a place in a text that has been run. */
js_value source_throw_at(js_env *env, const char *url, syntax_span span, const char *message);
