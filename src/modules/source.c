/* Reads and compiles a program's source text. */
#include <unistd.h>

#include "base/memory.h"
#include "runtime/sources.h"

static const char COMMONJS_PREFIX[] = "(function (exports, require, module, __filename, __dirname) { ";

/* Without a path, reads standard input. */
static js_value read_source(js_env *env, const js_arg *arg) {
    buf text = {0};
    int status = arg[0].given ? buf_read_file(&text, arg[0].text) : buf_read_descriptor(&text, STDIN_FILENO);
    js_value string = status < 0 ? js_throw_errno(env, status, "open", arg[0].text, NULL) : js_string(env, buf_bytes(&text));
    buf_free(&text);
    return string;
}

static js_value run(js_env *env, bytes text, const char *url, const char *prefix, const char *suffix) {
    text = utf8_skip_bom(text);
    source *script = MEMORY_NEW(source);
    buf_append(&script->text, text);
    script->prefix_length = (uint32_t)strlen(prefix);
    sources_add(runtime_of(env), url, script);

    buf code = {0};
    buf_append_text(&code, prefix);
    buf_append(&code, text);
    if (bytes_starts_with(text, BYTES("#!"))) memset(code.data + strlen(prefix), '/', 2);
    buf_append_text(&code, suffix);
    js_value result = js_evaluate(env, buf_bytes(&code), url);
    buf_free(&code);
    return result;
}

static js_value compile_commonjs(js_env *env, const js_arg *arg) {
    return run(env, arg[0].bytes, arg[1].text, COMMONJS_PREFIX, "\n})");
}

static js_value run_script(js_env *env, const js_arg *arg) {
    return run(env, arg[0].bytes, arg[1].text, "", "");
}

static const js_binding bindings[] = {
    {"read", read_source, {ARG_PATH("path", OPTIONAL)}},
    {"compileCommonJS", compile_commonjs, {ARG_DATA("content"), ARG_TEXT("filename")}},
    {"runScript", run_script, {ARG_DATA("code"), ARG_TEXT("filename")}},
    {0},
};

JS_MODULE(source, bindings);
