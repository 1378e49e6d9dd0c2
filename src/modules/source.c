#include "modules/source.h"

#include <unistd.h>

#include "base/memory.h"
#include "runtime/sources.h"
#include "syntax/original.h"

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

js_value source_call_script(js_env *env, const char *id, const char *name, size_t count, const js_value *arguments) {
    return js_call(env, js_get(env, require_script(env, id), name), count, arguments);
}

typedef struct {
    uint32_t origin_count;
    bool has_helpers;
    js_ref on_read;
} source_state;

static void state_destroy(runtime *rt, void *data) {
    js_ref_drop(rt->env, &((source_state *)data)->on_read);
}

static source_state *state_of(js_env *env) {
    static runtime_state_type type = {sizeof(source_state), NULL, state_destroy};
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
        return source_call_script(env, "modules/helpers/origins", "addOrigin", COUNT_OF(details), details);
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
    buf_text(&result->text);
    sources_add(runtime_of(env), url, &script->base);
    if (result->status != SYNTAX_OK) return source_throw_refusal(env, url, result, options.typescript);
    return load_helpers(env, url, options.origin, result);
}

bool source_prepare(js_env *env, buf text, const char *url, syntax_options options, syntax_result *result) {
    runtime *rt = runtime_of(env);
    if (rt->on_source) options.marks_from = rt->on_source(url, utf8_skip_bom(buf_bytes(&text)));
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
    js_value value = prepared ? source_evaluate(env, buf_bytes(&result.text), arg[1].text) : NULL;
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
    prepared = prepared && source_check(env, buf_bytes(&result.text), arg[1].text);
    js_slots(env)[0] = result.needs_origin ? (double)origin : -1;
    return finish_text(env, &result, prepared);
}

static js_value strip_types(js_env *env, const js_arg *arg) {
    syntax_options options = {SYNTAX_MODULE, .typescript = true, .only_strips_types = true};
    syntax_result result;
    bool prepared = prepare(env, (source){copy_of(arg[0].bytes)}, arg[1].text, options, &result);
    return finish_text(env, &result, prepared);
}

int source_read_file(js_env *env, buf *text, const char *path) {
    js_value listener = state_of(env)->on_read.value;
    if (listener) js_call(env, listener, JS_VALUES(js_text(env, path)));
    return buf_read_file(text, path);
}

static js_value on_read(js_env *env, const js_arg *arg) {
    js_ref_set(env, &state_of(env)->on_read, arg[0].value);
    return js_undefined(env);
}

/* Without a path, reads standard input. */
static js_value read_source(js_env *env, const js_arg *arg) {
    buf text = {0};
    int status = arg[0].given ? source_read_file(env, &text, arg[0].text) : buf_read_descriptor(&text, STDIN_FILENO);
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
    {"onRead", on_read, {ARG_FUNCTION("listener")}},
    {"read", read_source, {ARG_PATH("path", OPTIONAL)}},
    {"compileCommonJS", compile_commonjs, {ARG_DATA("content"), ARG_TEXT("filename"), ARG_BOOL}},
    {"runScript", run_script, {ARG_DATA("code"), ARG_TEXT("filename"), ARG_BOOL}},
    {"rewriteScript",
     rewrite_script,
     {ARG_DATA("code"), ARG_TEXT("filename"), ARG_INT32("lineOffset", OPTIONAL), ARG_INT32("columnOffset", OPTIONAL),
      ARG_TEXT("params", OPTIONAL)}},
    {"stripTypes", strip_types, {ARG_DATA("code"), ARG_TEXT("sourceUrl")}},
    {"evaluate", evaluate, {ARG_DATA("code")}},
    {"sourceMapUrl", source_map_url, {ARG_TEXT("url")}},
    {0},
};

JS_MODULE(source, bindings);
