/* Finds the line and column of a syntax error. syntax-errors.js makes the error. */
#include "modules/source.h"
#include "runtime/sources.h"
#include "syntax/original.h"

static js_value throw_error(js_env *env, const char *url, position place, js_value message, const char *code,
                            bool is_past_limit) {
    const source *script = sources_find(runtime_of(env), url);
    js_value details[] = {message,
                          js_text(env, url),
                          js_number(env, (double)place.line + script->line_offset),
                          js_number(env, place.column),
                          js_text(env, code),
                          js_boolean(env, is_past_limit)};
    return js_throw(env, source_call_script(env, "modules/syntax-errors", "errorInSource", COUNT_OF(details), details));
}

static position locate(js_env *env, const char *url, uint32_t offset) {
    bytes text = buf_bytes(&sources_find(runtime_of(env), url)->text), line;
    /* A shorter text may have taken the name since. */
    return offset <= text.length ? original_locate(text, offset, &line) : (position){1, 1};
}

js_value source_throw_at(js_env *env, const char *url, syntax_span span, const char *message) {
    return throw_error(env, url, locate(env, url, span.start), js_text(env, message), "", false);
}

js_value source_throw_refusal(js_env *env, const char *url, const syntax_result *result, bool typescript) {
    const char *code = result->status == SYNTAX_NOT_ERASABLE               ? "ERR_UNSUPPORTED_TYPESCRIPT_SYNTAX"
                       : typescript && result->status != SYNTAX_PAST_LIMIT ? "ERR_INVALID_TYPESCRIPT_SYNTAX"
                                                                           : "";
    return throw_error(env, url, locate(env, url, result->error.start), js_text(env, result->message), code,
                       result->status == SYNTAX_PAST_LIMIT);
}

/* The engine's complaint about the code, if that names a line. */
static js_value check(js_env *env, bytes code, const char *url, uint32_t *line) {
    js_value error = js_check_syntax(env, code, url) ? NULL : js_catch(env);
    js_value number = error ? js_get(env, error, "line") : NULL;
    if (!number || !(js_number_value(env, number) >= 1)) return NULL;
    js_value name = js_get(env, error, "name");
    *line = (uint32_t)js_number_value(env, number);
    return name && js_is_same(env, name, js_text(env, "SyntaxError")) ? error : NULL;
}

/* The engine gives no column, so it is asked again with each token on a line of its own. Returns the token's offset. */
static uint32_t find_offending_token(js_env *env, bytes code, const char *url) {
    syntax_result result = syntax_rewrite(code, &(syntax_options){SYNTAX_SCRIPT, .lists_breaks = true});
    buf spread = {0};
    const uint32_t *breaks = (const uint32_t *)(const void *)result.breaks.data;
    size_t count = result.breaks.length / sizeof *breaks;
    for (size_t i = 0; i <= count; i++) {
        buf_append(&spread, bytes_slice(code, i ? breaks[i - 1] : 0, i < count ? breaks[i] : code.length));
        buf_append_byte(&spread, '\n');
    }
    buf_text(&spread);
    uint32_t line = 1;
    check(env, buf_bytes(&spread), url, &line);
    size_t start = original_line_start(buf_bytes(&spread), line), passed = 0;
    while (passed < count && breaks[passed] + passed < start) passed++;
    uint32_t offset = (uint32_t)(start - passed);
    buf_free(&spread);
    syntax_result_free(&result);
    return offset < code.length ? offset : (uint32_t)code.length;
}

bool source_check(js_env *env, bytes code, const char *url) {
    uint32_t line;
    js_value complaint = check(env, code, url, &line);
    if (!complaint) return true;

    bytes text;
    position place = original_locate(code, find_offending_token(env, code, url), &text);
    if (place.line != line) place = (position){line, 1};
    source *script = sources_find(runtime_of(env), url);
    if (script->original_column) place.column = script->original_column(script, place.line, place.column);
    return throw_error(env, url, place, js_get(env, complaint, "message"), "", false);
}

js_value source_evaluate(js_env *env, bytes code, const char *url) {
    js_value value = js_evaluate(env, code, url);
    if (value) return value;
    js_value thrown = js_catch(env);
    return source_check(env, code, url) ? js_throw(env, thrown) : NULL;
}
