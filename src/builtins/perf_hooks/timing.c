/* How the loop has spent its time. */
#include "runtime/runtime.h"

/* Milliseconds, in the slots: when the loop started, or -1; how long it has waited; and the time now. */
static js_value read_loop_times(js_env *env, const js_arg *arg) {
    (void)arg;
    runtime *rt = runtime_of(env);
    double *slots = js_slots(env);
    slots[0] = rt->loop.first_turn_ns ? (double)(rt->loop.first_turn_ns - rt->started_ns) / NS_PER_MS : -1;
    slots[1] = (double)loop_idle_ns(&rt->loop) / NS_PER_MS;
    slots[2] = (double)(loop_now_ns(&rt->loop) - rt->started_ns) / NS_PER_MS;
    return js_undefined(env);
}

/* The wall clock's milliseconds when this thread's program started. */
static js_value time_origin(js_env *env, const js_arg *arg) {
    (void)arg;
    runtime *rt = runtime_of(env);
    double elapsed_ms = (double)(loop_now_ns(&rt->loop) - rt->started_ns) / NS_PER_MS;
    return js_number(env, loop_wall_ms(&rt->loop) - elapsed_ms);
}

static const js_binding bindings[] = {
    {"readLoopTimes", read_loop_times},
    {"timeOrigin", time_origin},
    {0},
};

JS_MODULE(timing, bindings);
