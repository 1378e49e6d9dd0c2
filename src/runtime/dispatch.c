#include "runtime/dispatch.h"

#include <stdio.h>

enum { EXIT_HANDLER_FAILED = 7 };

void runtime_callback_set(js_env *env, runtime_callback *callback, js_value function) {
    js_ref_set(env, &callback->function, function);
    js_ref_set(env, &callback->context, js_async_context(env));
}

void runtime_callback_drop(js_env *env, runtime_callback *callback) {
    js_ref_drop(env, &callback->function);
    js_ref_drop(env, &callback->context);
}

void runtime_exit(runtime *rt, int code) {
    if (!rt->options.on_exit) {
        for (size_t i = 0; i < RUNTIME_MOST_STATES; i++)
            if (rt->states[i].data && rt->states[i].type->on_exit) rt->states[i].type->on_exit(rt->states[i].data);
        runtime_end_process(code);
    }
    if (rt->loop.stopping) return;
    rt->exit_code = code;
    rt->loop.stopping = true;
    rt->options.on_exit(rt, code);
}

void runtime_fail(runtime *rt) {
    js_env *env = rt->env;
    js_value error = js_catch(env);
    /* A script that was stopped on purpose ends with an exception too. */
    if (rt->loop.stopping) return;
    static const char *const parts[] = {"message", "stack"};
    for (size_t i = 0; i < COUNT_OF(parts) && js_type_of(env, error) == JS_OBJECT; i++) {
        js_value part = js_get(env, error, parts[i]);
        bytes text;
        if (part && js_type_of(env, part) == JS_STRING && js_utf8(env, part, &text))
            fprintf(stderr, "%.*s\n", (int)text.length, (const char *)text.data);
    }
    js_catch(env);
    runtime_exit(rt, EXIT_HANDLER_FAILED);
}

/* Where a script cannot drain microtasks, the checkpoint's loop turns here. */
static bool finish_checkpoint(runtime *rt) {
    for (;;) {
        js_drain_microtasks(rt->env);
        js_value again = rt->loop.stopping ? NULL : js_call(rt->env, rt->resume_checkpoint.value, 0, NULL);
        if (!again || !js_is_truthy(rt->env, again)) return again;
    }
}

js_value runtime_enter(runtime *rt, js_value function, size_t count, const js_value *arguments) {
    if (UNLIKELY(rt->loop.stopping)) {
        js_catch(rt->env);
        return NULL;
    }
    bool outermost = rt->depth++ == 0;
    js_value result = js_call(rt->env, function, count, arguments);
    if (UNLIKELY(!js_drains_from_script(rt->env)) && result && outermost && !finish_checkpoint(rt)) result = NULL;
    rt->depth--;
    if (UNLIKELY(!result)) runtime_fail(rt);
    return result;
}

js_value runtime_dispatch(runtime *rt, const loop_task *task, const runtime_callback *callback, size_t count,
                          const js_value *arguments) {
    CHECK(count <= DISPATCH_MOST_ARGUMENTS);
    js_env *env = rt->env;
    js_value all[DISPATCH_MOST_ARGUMENTS + 2];
    all[0] = callback->function.value;
    all[1] = callback->context.value ? callback->context.value : js_undefined(env);
    for (size_t i = 0; i < count; i++) {
        if (LIKELY(all[i + 2] = arguments[i])) continue;
        /* dispatch.js throws the argument of a callback that is null. */
        all[0] = js_null(env);
        all[2] = js_catch(env);
        count = 1;
    }
    loop_task running = *task;
    loop_task_start(&rt->loop, &running);
    js_value result = runtime_enter(rt, rt->depth ? rt->invoke.value : rt->dispatch.value, count + 2, all);
    loop_task_end(&rt->loop, &running);
    return result;
}

void runtime_checkpoint(runtime *rt) {
    runtime_enter(rt, rt->dispatch.value, 0, NULL);
}
