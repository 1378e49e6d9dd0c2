/* The one way from a program's source text to the engine. */
#pragma once

#include "runtime/runtime.h"
#include "syntax/syntax.h"

#define COMMONJS_PARAMETERS "exports, require, module, __filename, __dirname"

/*
 * Rewrites `text`, which it takes over and keeps under `url` for stacks and messages, and loads the helpers that it needs.
 * `result->text` is then the code to run and a NUL, even if nothing was edited. `result` is always to be freed.
 */
bool source_prepare(js_env *env, buf text, const char *url, syntax_options options, syntax_result *result);

/* Calls a function that one of gyre's scripts exports. */
js_value source_call_script(js_env *env, const char *id, const char *name, size_t count, const js_value *arguments);

/* syntax-errors.c. Each is about the text that was last prepared under `url`. */

/* These run or only check the code, which is followed by a NUL. A syntax error that the engine finds is thrown as the parser's
 * are. */
js_value source_evaluate(js_env *env, bytes code, const char *url);
bool source_check(js_env *env, bytes code, const char *url);
js_value source_throw_refusal(js_env *env, const char *url, const syntax_result *result, bool typescript);
js_value source_throw_at(js_env *env, const char *url, syntax_span span, const char *message);

/* Appends a module's file to `text`, and names it to --watch. 0, or a negative errno. */
int source_read_file(js_env *env, buf *text, const char *path);
