/* The pending exception, and errors raised from C. */
#include "engine/private.h"

enum { MOST_HOOK_ARGUMENTS = 4 };

js_value js_throw(js_env *env, js_value error) {
    if (!error) return NULL; /* making it threw instead */
    JSValueProtect(env->context, error);
    js_catch(env);
    env->exception = error;
    if (UNLIKELY(env->interrupts.count)) js_renew_interrupt(env);
    return NULL;
}

js_value js_catch(js_env *env) {
    js_value error = env->exception;
    if (error) JSValueUnprotect(env->context, error);
    env->exception = NULL;
    return error;
}

char *js_backtrace(js_env *env, unsigned most_frames) {
    JSStringRef frames = JSContextCreateBacktrace(env->context, most_frames);
    size_t size = JSStringGetMaximumUTF8CStringSize(frames);
    char *text = arena_allocate(&env->scratch, size);
    JSStringGetUTF8CString(frames, text, size);
    JSStringRelease(frames);
    return text;
}

void js_env_set_error_hook(js_env *env, js_value hook) {
    js_ref_set(env, &env->error_hook, hook);
}

js_value js_call_error_hook(js_env *env, const char *name, size_t count, const js_value *arguments) {
    CHECK(env->error_hook.value && count <= MOST_HOOK_ARGUMENTS);
    js_value all[MOST_HOOK_ARGUMENTS + 1] = {js_text(env, name)};
    memcpy(all + 1, arguments, count * sizeof(js_value));
    return js_call(env, env->error_hook.value, count + 1, all);
}

static js_value optional_text(js_env *env, const char *text) {
    return text ? js_text(env, text) : env->undefined;
}

js_value js_throw_error(js_env *env, js_error_kind kind, const char *code, const char *format, ...) {
    buf text = {0};
    va_list arguments;
    va_start(arguments, format);
    buf_vprintf(&text, format, arguments);
    va_end(arguments);
    js_value message = js_string(env, buf_bytes(&text));
    buf_free(&text);
    js_value values[] = {js_number(env, kind), optional_text(env, code), message};
    return js_throw(env, js_call_error_hook(env, "errorOfKind", COUNT_OF(values), values));
}

js_value js_throw_errno(js_env *env, int error, const char *syscall, const char *path, const char *destination) {
    js_value values[] = {js_number(env, error), js_text(env, syscall), optional_text(env, path),
                         optional_text(env, destination)};
    return js_throw(env, js_call_error_hook(env, "errnoError", COUNT_OF(values), values));
}

js_value js_throw_arg_type(js_env *env, const char *name, const char *expected, js_value actual) {
    js_value values[] = {js_text(env, name), js_text(env, expected), actual};
    return js_throw(env, js_call_error_hook(env, "invalidArgType", COUNT_OF(values), values));
}

js_value js_throw_out_of_range(js_env *env, const char *name, const char *range, js_value actual) {
    js_value values[] = {js_text(env, name), js_text(env, range), actual};
    return js_throw(env, js_call_error_hook(env, "outOfRange", COUNT_OF(values), values));
}

js_value js_throw_out_of_memory(js_env *env) {
    return js_throw_error(env, JS_RANGE_ERROR, "ERR_MEMORY_ALLOCATION_FAILED", "Failed to allocate memory");
}
