/* What scripts ask of the parser about a text that stacks need not know. */
#include "modules/source.h"
#include "syntax/original.h"

/* Text for eval, or with flags the body of a function. What is invalid is left for the engine to report. */
static js_value rewrite_dynamic(js_env *env, const js_arg *arg) {
    syntax_options options = {arg[3].given ? SYNTAX_FUNCTION_BODY : SYNTAX_SCRIPT, .is_async = arg[3].integer & 1,
                              .is_generator = arg[3].integer & 2, .origin = (uint32_t)arg[1].integer};
    if (arg[2].bytes.length) options.outer_imports = arg[2].text;
    syntax_result result = syntax_rewrite(arg[0].bytes, &options);
    js_value text = result.text.length ? js_string(env, buf_bytes(&result.text)) : arg[0].value;
    syntax_result_free(&result);
    return text;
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

static const js_binding bindings[] = {
    {"rewriteDynamic",
     rewrite_dynamic,
     {ARG_TEXT("code"), ARG_UINT32("origin"), ARG_TEXT("imports"), ARG_UINT32("flags", OPTIONAL)}},
    {"parses", parses, {ARG_TEXT("code"), ARG_BOOL}},
    {"scan", scan, {ARG_TEXT("content"), ARG_BOOL}},
    {"originalText", restore_text, {ARG_CHARS("text")}},
    {0},
};

JS_MODULE(parser, bindings);
