/* What the runtime offers to scripts. */
#include <stdlib.h>

#include "runtime/dispatch.h"

static js_value connect_scripts(js_env *env, const js_arg *arg) {
    runtime *rt = runtime_of(env);
    js_ref_set(env, &rt->dispatch, arg[0].value);
    js_ref_set(env, &rt->invoke, arg[1].value);
    js_ref_set(env, &rt->resume_checkpoint, arg[2].value);
    js_env_set_error_hook(env, arg[3].value);
    return js_undefined(env);
}

static js_value settings(js_env *env, const js_arg *arg) {
    (void)arg;
    return js_parse_json(env, bytes_of_text(runtime_of(env)->options.settings));
}

static js_value exit_now(js_env *env, const js_arg *arg) {
    runtime_exit(runtime_of(env), (int)arg[0].integer);
    return js_undefined(env);
}

/* Keeps the loop alive while the engine works in the background. */
static js_value hold(js_env *env, const js_arg *arg) {
    runtime_of(env)->loop.holds += (size_t)arg[0].integer;
    return js_undefined(env);
}

/* Milliseconds since this thread's program started. */
static js_value now(js_env *env, const js_arg *arg) {
    (void)arg;
    runtime *rt = runtime_of(env);
    return js_number(env, (double)(loop_tell_time_ns(&rt->loop) - rt->started_ns) / NS_PER_MS);
}

/* The wall clock's milliseconds. */
static js_value wall_time(js_env *env, const js_arg *arg) {
    (void)arg;
    loop_tell_time_ns(&runtime_of(env)->loop);
    return js_number(env, loop_wall_ms(&runtime_of(env)->loop));
}

/* Returns only when all is written, so that no exit can cut output short. 0 or a negative errno. */
static js_value write_all(js_env *env, const js_arg *arg) {
    runtime *rt = runtime_of(env);
    if (rt->on_output) rt->on_output(rt, (int)arg[0].integer, arg[1].bytes);
    return js_number(env, bytes_write_all(arg[1].bytes, (int)arg[0].integer));
}

static js_value get_variable(js_env *env, const js_arg *arg) {
    const char *value = getenv(arg[0].text);
    return value ? js_text(env, value) : js_undefined(env);
}

static const js_binding bindings[] = {
    {"connect", connect_scripts, {ARG_VALUE, ARG_VALUE, ARG_VALUE, ARG_VALUE}},
    {"settings", settings},
    {"exit", exit_now, {ARG_INT32("code")}},
    {"hold", hold, {ARG_INTEGER(-1, 1, "change")}},
    {"now", now},
    {"wallTime", wall_time},
    {"getVariable", get_variable, {ARG_TEXT("name")}},
    {"writeAll", write_all, {ARG_FD("fd"), ARG_DATA("data")}, BINDING_BLOCKS},
    {0},
};

JS_MODULE(runtime, bindings);
