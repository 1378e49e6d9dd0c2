/* Runs source text: the program's, and gyre's own. */
#include "base/embedded.h"
#include "engine/private.h"

static js_value run(js_env *env, bytes utf8, const char *url, bool check_only) {
    api_string source, name;
    if (!api_string_of_utf8(env, &source, utf8)) return NULL;
    JSValueRef result = NULL, exception = NULL;
    if (api_string_of_utf8(env, &name, bytes_of_text(url))) {
        if (check_only) result = js_boolean(env, JSCheckScriptSyntax(env->context, source.ref, name.ref, 1, &exception));
        else result = JSEvaluateScript(env->context, source.ref, NULL, name.ref, 1, &exception);
        api_string_release(&name);
    }
    api_string_release(&source);
    return js_outcome(env, result, exception);
}

js_value js_evaluate(js_env *env, bytes utf8, const char *url) {
    return run(env, utf8, url, false);
}

bool js_check_syntax(js_env *env, bytes utf8, const char *url) {
    return run(env, utf8, url, true);
}

js_value js_evaluate_embedded(js_env *env, const char *id) {
    const embedded_script *script = embedded_find(id);
    if (!script) return env->undefined;
    return js_evaluate(env, script->text, arena_printf(&env->scratch, "node:internal/%s", id));
}

/* The script of a builtin, from its public name as programs and libraries spell it: "fs", "node:fs" or "fs/". */
static js_value find_builtin(js_env *env, const js_arg *arg) {
    bytes name = arg[0].bytes;
    if (bytes_starts_with(name, BYTES("node:"))) name = bytes_slice(name, strlen("node:"), name.length);
    if (bytes_ends_with(name, BYTES("/"))) name.length--;
    char *id = arena_printf(&env->scratch, "builtins/%.*s/index", (int)name.length, (const char *)name.data);
    if (!embedded_find(id)) *strrchr(id, '/') = 0;
    return embedded_find(id) ? js_text(env, id) : env->undefined;
}

static const js_binding bindings[] = {
    {"findBuiltin", find_builtin, {ARG_TEXT("name")}},
    {0},
};

JS_MODULE(scripts, bindings);
