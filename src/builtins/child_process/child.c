/* A child that runs while the loop turns. Its pidfd says when it has ended, so no thread has to own SIGCHLD. */
#include <errno.h>
#include <signal.h>
#include <unistd.h>

#include "base/memory.h"
#include "builtins/child_process/launch.h"
#include "runtime/dispatch.h"

typedef struct {
    loop_handle base;
    uv_poll_t uv;
    launched process;
    js_ref owner;
    runtime_callback on_exit;
} child;

static const js_native_type child_type = {"child process"};

static void child_on_closed(uv_handle_t *uv) {
    child *c = container_of(uv, child, uv);
    js_env *env = runtime_of_uv(uv->loop)->env;
    loop_handle_remove(&c->base);
    runtime_callback_drop(env, &c->on_exit);
    js_ref_drop(env, &c->owner);
    free(c);
}

static void child_close(loop_handle *base) {
    child *c = container_of(base, child, base);
    js_native_detach(runtime_of_uv(c->uv.loop)->env, c->owner.value);
    uv_close(base->uv, child_on_closed);
    close(c->process.pidfd);
}

static void child_on_ended(uv_poll_t *uv, int status, int events) {
    (void)status;
    (void)events;
    child *c = container_of(uv, child, uv);
    runtime *rt = runtime_of_uv(uv->loop);
    int outcome = launch_reap(c->process.pid);
    child_close(&c->base);
    runtime_dispatch(rt, &c->base.task, &c->on_exit, JS_VALUES(js_number(rt->env, outcome)));
}

/* Gives the child, with its pid in the first slot, or a negative errno. The callback receives what launch_reap gives. */
static js_value start(js_env *env, const js_arg *arg) {
    launched process;
    int status = launch(env, arg, &process);
    if (status < 0) return js_number(env, status);
    event_loop *loop = &runtime_of(env)->loop;
    child *c = MEMORY_NEW(child);
    c->process = process;
    CHECK(uv_poll_init(&loop->uv, &c->uv, process.pidfd) == 0);
    uv_poll_start(&c->uv, UV_READABLE, child_on_ended);
    loop_handle_add(loop, &c->base, "ProcessWrap", (uv_handle_t *)&c->uv, child_close);
    runtime_callback_set(env, &c->on_exit, arg[LAUNCH_PARAMETER_COUNT].value);
    js_ref_set(env, &c->owner, js_native(env, &child_type, c));
    js_slots(env)[0] = process.pid;
    return c->owner.value;
}

/* 0 or a negative errno. The pid cannot be another process's yet, since the child has not been reaped. */
static js_value send_signal(js_env *env, const js_arg *arg) {
    child *c = arg[0].native;
    return js_number(env, c ? uv_kill(c->process.pid, (int)arg[1].integer) : -ESRCH);
}

static js_value set_referenced(js_env *env, const js_arg *arg) {
    child *c = arg[0].native;
    if (c) (arg[1].boolean ? uv_ref : uv_unref)(c->base.uv);
    return js_undefined(env);
}

static const js_binding bindings[] = {
    {"start", start, {LAUNCH_PARAMETERS, ARG_FUNCTION("callback")}, BINDING_BLOCKS},
    {"kill", send_signal, {ARG_NATIVE(&child_type, "child", OPTIONAL), ARG_INT32("signal")}},
    {"setReferenced", set_referenced, {ARG_NATIVE(&child_type, "child", OPTIONAL), ARG_BOOL}},
    {0},
};

static const js_constant constants[] = {JS_CONSTANT(LAUNCH_NOTHING), JS_CONSTANT(LAUNCH_PIPE), {0}};

JS_MODULE(child, bindings, constants);
