#include "modules/source.h"

#include <unistd.h>

#include "base/memory.h"
#include "runtime/sources.h"
#include "syntax/original.h"

static const char COMMONJS_PARAMETERS[] = "exports, require, module, __filename, __dirname";

typedef struct {
    source base;
    buf shifts;
    bytes map_url;
} rewritten;

static uint32_t rewritten_column(source *script, uint32_t line, uint32_t column) {
    return original_column(buf_bytes(&script->text), source_line(script, line), &container_of(script, rewritten, base)->shifts,
                           column);
}

static void rewritten_destroy(source *script) {
    buf_free(&container_of(script, rewritten, base)->shifts);
}

static js_value require_script(js_env *env, const char *id) {
    return js_call(env, js_get(env, js_env_calls(env), "require"), JS_VALUES(js_text(env, id)));
}

static js_value call_script(js_env *env, const char *id, const char *name, size_t count, const js_value *arguments) {
    return js_call(env, js_get(env, require_script(env, id), name), count, arguments);
}

static js_value throw_at(js_env *env, const char *url, uint32_t offset, const char *message, syntax_status status,
                         bool typescript) {
    source *script = sources_find(runtime_of(env), url);
    bytes line;
    position place =
        script && offset <= script->text.length ? original_locate(buf_bytes(&script->text), offset, &line) : (position){0};
    const char *code = status == SYNTAX_NOT_ERASABLE ? "ERR_UNSUPPORTED_TYPESCRIPT_SYNTAX"
                       : typescript                  ? "ERR_INVALID_TYPESCRIPT_SYNTAX"
                                                     : "";
    js_value details[] = {js_text(env, message),
                          js_text(env, url),
                          js_number(env, (int64_t)place.line + (script ? script->line_offset : 0)),
                          js_number(env, place.column),
                          js_text(env, code),
                          js_boolean(env, status == SYNTAX_PAST_LIMIT)};
    return js_throw(env, call_script(env, "modules/syntax-errors", "errorInSource", COUNT_OF(details), details));
}

js_value source_throw_at(js_env *env, const char *url, syntax_span span, const char *message) {
    return throw_at(env, url, span.start, message, SYNTAX_INVALID, false);
}

typedef struct {
    uint32_t origin_count;
    bool has_helpers;
} source_state;

static source_state *state_of(js_env *env) {
    static runtime_state_type type = {sizeof(source_state)};
    return runtime_state(runtime_of(env), &type);
}

static js_value import_names(js_env *env, const syntax_module *module) {
    buf names = {0};
    for (uint32_t i = 0; i < module->import_count; i++) buf_printf(&names, "%s,", module->imports[i].name.data);
    js_value list = js_string(env, buf_bytes(&names));
    buf_free(&names);
    return list;
}

static bool load_helpers(js_env *env, const char *url, uint32_t origin, const syntax_result *result) {
    if (result->needs_origin) {
        js_value details[] = {js_number(env, origin), js_text(env, url), import_names(env, &result->module)};
        return call_script(env, "modules/helpers/origins", "addOrigin", COUNT_OF(details), details);
    }
    source_state *state = state_of(env);
    if (result->needs_helpers && !state->has_helpers) state->has_helpers = require_script(env, "modules/helpers/index");
    return state->has_helpers || !result->needs_helpers;
}

static bool prepare(js_env *env, source original, const char *url, syntax_options options, syntax_result *result) {
    rewritten *script = MEMORY_NEW(rewritten);
    script->base = original;
    script->base.original_column = rewritten_column;
    script->base.destroy = rewritten_destroy;
    buf *text = &script->base.text;
    buf_consume(text, text->length - utf8_skip_bom(buf_bytes(text)).length);
    buf_text(text);

    options.origin = state_of(env)->origin_count;
    *result = syntax_rewrite(buf_bytes(text), &options);
    state_of(env)->origin_count += result->needs_origin && result->status == SYNTAX_OK;
    script->shifts = buf_take(&result->shifts);
    script->map_url = result->source_map_url;
    if (!result->text.length) buf_append(&result->text, buf_bytes(text));
    sources_add(runtime_of(env), url, &script->base);
    if (result->status != SYNTAX_OK)
        return throw_at(env, url, result->error.start, result->message, result->status, options.typescript);
    return load_helpers(env, url, options.origin, result);
}

bool source_prepare(js_env *env, buf text, const char *url, syntax_options options, syntax_result *result) {
    return prepare(env, (source){text}, url, options, result);
}

static buf copy_of(bytes text) {
    buf copy = {0};
    buf_reserve(&copy, text.length + 1);
    buf_append(&copy, text);
    return copy;
}

static js_value run(js_env *env, const js_arg *arg, syntax_options options) {
    syntax_result result;
    bool prepared = source_prepare(env, copy_of(arg[0].bytes), arg[1].text, options, &result);
    js_value value = prepared ? js_evaluate(env, buf_bytes(&result.text), arg[1].text) : NULL;
    syntax_result_free(&result);
    return value;
}

static js_value compile_commonjs(js_env *env, const js_arg *arg) {
    return run(env, arg, (syntax_options){SYNTAX_FUNCTION_BODY, arg[2].boolean, .parameters = COMMONJS_PARAMETERS});
}

static js_value run_script(js_env *env, const js_arg *arg) {
    return run(env, arg, (syntax_options){SYNTAX_SCRIPT, arg[2].boolean});
}

static js_value finish_text(js_env *env, syntax_result *result, bool succeeded) {
    js_value text = succeeded ? js_string(env, buf_bytes(&result->text)) : NULL;
    syntax_result_free(result);
    return text;
}

/* For another realm, or to be run later. With parameters, the script's value is a function. slots[0] is the origin, or -1. */
static js_value rewrite_script(js_env *env, const js_arg *arg) {
    syntax_options options = {arg[4].given ? SYNTAX_FUNCTION_BODY : SYNTAX_SCRIPT, .parameters = arg[4].text};
    source original = {copy_of(arg[0].bytes), (int32_t)arg[2].integer, (int32_t)arg[3].integer};
    uint32_t origin = state_of(env)->origin_count;
    syntax_result result;
    bool prepared = prepare(env, original, arg[1].text, options, &result);
    js_slots(env)[0] = result.needs_origin ? (double)origin : -1;
    return finish_text(env, &result, prepared);
}

static js_value strip_types(js_env *env, const js_arg *arg) {
    syntax_options options = {SYNTAX_MODULE, .typescript = true, .only_strips_types = true};
    syntax_result result;
    bool prepared = prepare(env, (source){copy_of(arg[0].bytes)}, arg[1].text, options, &result);
    return finish_text(env, &result, prepared);
}

/* Text for eval, or with flags the body of a function. What is invalid is left for the engine to report. */
static js_value rewrite_dynamic(js_env *env, const js_arg *arg) {
    syntax_options options = {arg[3].given ? SYNTAX_FUNCTION_BODY : SYNTAX_SCRIPT, .is_async = arg[3].integer & 1,
                              .is_generator = arg[3].integer & 2, .origin = (uint32_t)arg[1].integer};
    if (arg[2].bytes.length) options.outer_imports = arg[2].text;
    syntax_result result = syntax_rewrite(arg[0].bytes, &options);
    if (result.text.length) return finish_text(env, &result, true);
    syntax_result_free(&result);
    return arg[0].value;
}

static js_value describe_exports(js_env *env, const syntax_module *module) {
    buf json = {0};
    buf_append_byte(&json, '[');
    for (uint32_t i = 0; i < module->export_count; i++) {
        const syntax_entry *entry = &module->exports[i];
        bool forwards = entry->kind == SYNTAX_STAR;
        if (forwards && entry->index < module->first_forwarded) continue;
        buf_append_text(&json, json.length > 1 ? ",[" : "[");
        buf_append_json(&json, forwards ? module->requests[entry->index].specifier : entry->name);
        buf_append_text(&json, forwards ? ",true]" : ",false]");
    }
    buf_append_byte(&json, ']');
    js_value exports = js_parse_json(env, buf_bytes(&json));
    buf_free(&json);
    return exports;
}

static bool parses_as(bytes text, syntax_goal goal, bool typescript) {
    syntax_result result = syntax_rewrite(text, &(syntax_options){goal, typescript});
    syntax_result_free(&result);
    return result.status == SYNTAX_OK;
}

/* As a script or as a module. */
static js_value parses(js_env *env, const js_arg *arg) {
    return js_boolean(env, parses_as(arg[0].bytes, SYNTAX_SCRIPT, arg[1].boolean) ||
                               parses_as(arg[0].bytes, SYNTAX_MODULE, arg[1].boolean));
}

/* For CommonJS gives [[name, false], [forwarded request, true], ...], and undefined for what only parses as a module. */
static js_value scan(js_env *env, const js_arg *arg) {
    bytes text = utf8_skip_bom(arg[0].bytes);
    syntax_options options = {SYNTAX_FUNCTION_BODY, arg[1].boolean, .finds_commonjs_exports = true,
                              .parameters = COMMONJS_PARAMETERS};
    syntax_result result = syntax_rewrite(text, &options);
    bool is_module = result.status == SYNTAX_NEEDS_MODULE ||
                     (result.status == SYNTAX_INVALID && parses_as(text, SYNTAX_MODULE, arg[1].boolean));
    js_value exports = is_module ? js_undefined(env) : describe_exports(env, &result.module);
    syntax_result_free(&result);
    return exports;
}

static js_value restore_text(js_env *env, const js_arg *arg) {
    size_t i = 0;
    while (i < arg[0].chars.length && !original_is_mark(chars_at(arg[0].chars, i))) i++;
    if (i == arg[0].chars.length) return arg[0].value;
    bytes piece;
    if (!js_utf8(env, arg[0].value, &piece)) return NULL;
    buf restored = {0};
    original_text(piece, &restored);
    js_value text = js_string(env, buf_bytes(&restored));
    buf_free(&restored);
    return text;
}

/* Without a path, reads standard input. */
static js_value read_source(js_env *env, const js_arg *arg) {
    buf text = {0};
    int status = arg[0].given ? buf_read_file(&text, arg[0].text) : buf_read_descriptor(&text, STDIN_FILENO);
    js_value string = status < 0 ? js_throw_errno(env, status, "open", arg[0].text, NULL) : js_string(env, buf_bytes(&text));
    buf_free(&text);
    return string;
}

/* As it is, and unknown to stacks. */
static js_value evaluate(js_env *env, const js_arg *arg) {
    return js_evaluate(env, arg[0].bytes, "node:internal/modules/helpers/realm");
}

static js_value source_map_url(js_env *env, const js_arg *arg) {
    source *script = sources_find(runtime_of(env), arg[0].text);
    bytes url = script && script->destroy == rewritten_destroy ? container_of(script, rewritten, base)->map_url : BYTES("");
    return url.length ? js_string(env, url) : js_undefined(env);
}

static const js_binding bindings[] = {
    {"read", read_source, {ARG_PATH("path", OPTIONAL)}},
    {"compileCommonJS", compile_commonjs, {ARG_DATA("content"), ARG_TEXT("filename"), ARG_BOOL}},
    {"runScript", run_script, {ARG_DATA("code"), ARG_TEXT("filename"), ARG_BOOL}},
    {"rewriteScript",
     rewrite_script,
     {ARG_DATA("code"), ARG_TEXT("filename"), ARG_INT32("lineOffset", OPTIONAL), ARG_INT32("columnOffset", OPTIONAL),
      ARG_TEXT("params", OPTIONAL)}},
    {"rewriteDynamic",
     rewrite_dynamic,
     {ARG_TEXT("code"), ARG_UINT32("origin"), ARG_TEXT("imports"), ARG_UINT32("flags", OPTIONAL)}},
    {"stripTypes", strip_types, {ARG_DATA("code"), ARG_TEXT("sourceUrl")}},
    {"parses", parses, {ARG_TEXT("code"), ARG_BOOL}},
    {"scan", scan, {ARG_TEXT("content"), ARG_BOOL}},
    {"originalText", restore_text, {ARG_CHARS("text")}},
    {"evaluate", evaluate, {ARG_DATA("code")}},
    {"sourceMapUrl", source_map_url, {ARG_TEXT("url")}},
    {0},
};

JS_MODULE(source, bindings);
