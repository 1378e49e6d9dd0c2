/* The engine's queue of promise jobs, which it runs whenever the last hold on its lock is released. */
#include "engine/cells.h"

void js_drain_microtasks(js_env *env) {
    env->drains++;
    JSUnlock(env->context);
    JSLock(env->context);
    env->drains--;
}

bool js_is_draining(js_env *env) {
    return env->drains;
}

bool js_drains_from_script(js_env *env) {
    return env->routes.script_drains;
}

static js_value may_drain(js_env *env, const js_arg *arg) {
    (void)arg;
    return js_boolean(env, env->routes.lock_held_calls);
}

static js_value confirm_drain(js_env *env, const js_arg *arg) {
    (void)arg;
    env->routes.script_drains = true;
    return env->undefined;
}

/* Called straight from a script that the loop entered, so the lock is held twice: by the thread, and by that entry. */
static js_value drain(js_env *env, const js_arg *arg) {
    (void)arg;
    CHECK(env->routes.lock_held_calls);
    JSUnlock(env->context);
    js_drain_microtasks(env);
    JSLock(env->context);
    return env->undefined;
}

static js_value on_rejection(js_env *env, const js_arg *arg) {
    JSGlobalContextSetUnhandledRejectionCallback(env->context, as_object(arg[0].value), NULL);
    return env->undefined;
}

/* Whether a promise has a handler; the caller checks the answer on promises that it knows. */
static js_value is_handled(js_env *env, const js_arg *arg) {
    if (!env->routes.cells) return env->undefined;
    return js_boolean(env, (int)cell_number(cell_of(arg[0].value)->fields[0]) & CELL_PROMISE_HANDLED);
}

static const js_binding bindings[] = {
    {"drain", drain},
    {"mayDrain", may_drain},
    {"confirmDrain", confirm_drain},
    {"onRejection", on_rejection, {ARG_FUNCTION("listener")}},
    {"isHandled", is_handled, {ARG_VALUE}},
    {0},
};

JS_MODULE(microtasks, bindings);
