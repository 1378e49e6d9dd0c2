/* setTimeout's timers, which JS knows by slot number, and the loop's way to the queue of immediates. */
#include "loop/timers.h"

#include "base/memory.h"
#include "runtime/dispatch.h"

enum { SLOTS_PER_CHUNK = 512 };

typedef struct slot {
    loop_timer timer;
    uint32_t number;
    struct slot *next_free;
} slot;

typedef struct {
    slot **chunks;
    uint32_t slot_count;
    slot *first_free;
    loop_task running; /* its kind is NULL between callbacks */
    js_ref run_timers, run_immediates;
} timers_state;

static void state_destroy(runtime *rt, void *data) {
    timers_state *state = data;
    for (uint32_t i = 0; i < state->slot_count; i++)
        timer_stop(&rt->loop, &state->chunks[i / SLOTS_PER_CHUNK][i % SLOTS_PER_CHUNK].timer);
    for (uint32_t i = 0; i < state->slot_count; i += SLOTS_PER_CHUNK) free(state->chunks[i / SLOTS_PER_CHUNK]);
    free(state->chunks);
    js_ref_drop(rt->env, &state->run_timers);
    js_ref_drop(rt->env, &state->run_immediates);
}

static timers_state *state_of(runtime *rt) {
    static runtime_state_type type = {sizeof(timers_state), NULL, state_destroy};
    return runtime_state(rt, &type);
}

static slot *slot_take(timers_state *state) {
    slot *s = state->first_free;
    if (s) {
        state->first_free = s->next_free;
        return s;
    }
    uint32_t number = state->slot_count++, chunk = number / SLOTS_PER_CHUNK;
    if (number % SLOTS_PER_CHUNK == 0) {
        state->chunks = memory_resize(state->chunks, (chunk + 1) * sizeof(slot *));
        state->chunks[chunk] = memory_allocate(SLOTS_PER_CHUNK * sizeof(slot));
    }
    s = &state->chunks[chunk][number % SLOTS_PER_CHUNK];
    s->number = number;
    return s;
}

static void slot_give_back(timers_state *state, slot *s) {
    s->next_free = state->first_free;
    state->first_free = s;
}

/* NULL unless that slot holds a running timer. */
static slot *slot_at(timers_state *state, int64_t number) {
    slot *s = number < state->slot_count ? &state->chunks[number / SLOTS_PER_CHUNK][number % SLOTS_PER_CHUNK] : NULL;
    return s && s->timer.group ? s : NULL;
}

static void end_callback(runtime *rt, timers_state *state) {
    if (state->running.kind) loop_task_end(&rt->loop, &state->running);
    state->running.kind = NULL;
}

static js_value begin_callback(runtime *rt, timers_state *state, loop_timer *timer) {
    slot *s = container_of(timer, slot, timer);
    state->running = timer->task;
    loop_task_start(&rt->loop, &state->running);
    slot_give_back(state, s);
    return js_number(rt->env, s->number);
}

static void on_due(event_loop *loop, loop_timer *timer) {
    runtime *rt = runtime_of_loop(loop);
    timers_state *state = state_of(rt);
    js_value number = begin_callback(rt, state, timer);
    runtime_enter(rt, state->run_timers.value, 1, &number);
    end_callback(rt, state);
}

/* The slot of the next timer in this phase, now free; or -1. */
static js_value next_due(js_env *env, const js_arg *arg) {
    (void)arg;
    runtime *rt = runtime_of(env);
    timers_state *state = state_of(rt);
    end_callback(rt, state);
    loop_timer *timer = timers_take_next(&rt->loop, on_due);
    return timer ? begin_callback(rt, state, timer) : js_number(env, -1);
}

static js_value start_at(js_env *env, int64_t delay_ms, uint64_t from_ms) {
    runtime *rt = runtime_of(env);
    slot *s = slot_take(state_of(rt));
    timer_init(&s->timer, "Timeout", on_due);
    timer_start_from(&rt->loop, &s->timer, (uint32_t)delay_ms, from_ms);
    return js_number(env, s->number);
}

static uint64_t now_ms(js_env *env) {
    return loop_now_ns(&runtime_of(env)->loop) / NS_PER_MS;
}

static js_value start(js_env *env, const js_arg *arg) {
    return start_at(env, arg[0].integer, now_ms(env));
}

static js_value start_from(js_env *env, const js_arg *arg) {
    return start_at(env, arg[0].integer, (uint64_t)arg[1].integer);
}

static js_value now(js_env *env, const js_arg *arg) {
    (void)arg;
    return js_number(env, (double)now_ms(env));
}

static js_value stop(js_env *env, const js_arg *arg) {
    runtime *rt = runtime_of(env);
    timers_state *state = state_of(rt);
    slot *s = slot_at(state, arg[0].integer);
    if (s) {
        timer_stop(&rt->loop, &s->timer);
        slot_give_back(state, s);
    }
    return js_undefined(env);
}

static js_value set_referenced(js_env *env, const js_arg *arg) {
    runtime *rt = runtime_of(env);
    slot *s = slot_at(state_of(rt), arg[0].integer);
    if (s) timer_set_referenced(&rt->loop, &s->timer, arg[1].integer);
    return js_undefined(env);
}

static js_value connect_timers(js_env *env, const js_arg *arg) {
    js_ref_set(env, &state_of(runtime_of(env))->run_timers, arg[0].value);
    return js_undefined(env);
}

static void on_immediates(event_loop *loop) {
    runtime *rt = runtime_of_loop(loop);
    js_value finished;
    do finished = runtime_enter(rt, state_of(rt)->run_immediates.value, 0, NULL);
    while (finished && !js_is_truthy(rt->env, finished));
}

static js_value skip_to_immediates(js_env *env, const js_arg *arg) {
    (void)arg;
    return js_boolean(env, loop_skip_to_immediates(&runtime_of(env)->loop));
}

/* Gives the memory of the loop's immediate_counts. */
static js_value connect_immediates(js_env *env, const js_arg *arg) {
    runtime *rt = runtime_of(env);
    js_ref_set(env, &state_of(rt)->run_immediates, arg[0].value);
    rt->loop.on_immediates = on_immediates;
    return js_array_buffer_over(env, bytes_at(&rt->loop.immediates, sizeof rt->loop.immediates), NULL, NULL);
}

#define ARG_DELAY ARG_INTEGER(1, INT32_MAX, "delay")

static const js_binding bindings[] = {
    {"start", start, {ARG_DELAY}},
    {"startFrom", start_from, {ARG_DELAY, ARG_SIZE("from")}},
    {"stop", stop, {ARG_UINT32("slot")}},
    {"setReferenced", set_referenced, {ARG_UINT32("slot"), ARG_INTEGER(0, 1, "referenced")}},
    {"nextDue", next_due},
    {"now", now},
    {"skipToImmediates", skip_to_immediates},
    {"connectTimers", connect_timers, {ARG_FUNCTION("run")}},
    {"connectImmediates", connect_immediates, {ARG_FUNCTION("run")}},
    {0},
};

JS_MODULE(timers, bindings);
