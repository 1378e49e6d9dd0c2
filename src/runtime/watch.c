/* Lets scripts add to the event record the work that they queue themselves, and start and read the record. */
#include "runtime/watch.h"

static void on_blocking_call(js_env *env, const char *binding, bool starting) {
    event_loop *loop = &runtime_of(env)->loop;
    loop_note(loop, &(loop_task){.cause = loop->current_id, .kind = binding}, starting ? RECORD_BLOCKING : RECORD_UNBLOCKED);
}

void watch_with(runtime *rt, loop_record *record) {
    if (record) record->next = rt->lasting_record;
    rt->loop.record = record ? record : rt->lasting_record;
    js_env_observe_blocking(rt->env, record ? on_blocking_call : NULL);
}

void watch_for_good(runtime *rt, loop_record *record) {
    loop_record *other = rt->loop.record;
    rt->lasting_record = record;
    watch_with(rt, other);
}

static void stop_recording(runtime *rt, void *record) {
    if (rt->loop.record != record) return;
    watch_with(rt, NULL);
    record_free(record);
}

/* A capacity of 0 only stops. */
static js_value set_capacity(js_env *env, const js_arg *arg) {
    static runtime_state_type type = {sizeof(loop_record), NULL, stop_recording};
    runtime *rt = runtime_of(env);
    loop_record *record = runtime_state(rt, &type);
    stop_recording(rt, record);
    if (arg[0].integer) {
        record_init(record, (size_t)arg[0].integer);
        watch_with(rt, record);
    }
    return js_undefined(env);
}

static const char *const script_kinds[] = {"TickObject", "Immediate"};

/* Leaves the new task's id and cause in the slots. */
static js_value schedule(js_env *env, const js_arg *arg) {
    loop_task task;
    loop_task_schedule(&runtime_of(env)->loop, &task, script_kinds[arg[0].integer]);
    js_slots(env)[0] = (double)task.id;
    js_slots(env)[1] = (double)task.cause;
    return js_undefined(env);
}

static js_value note(js_env *env, const js_arg *arg) {
    event_loop *loop = &runtime_of(env)->loop;
    loop_task task = {(uint64_t)arg[1].integer, (uint64_t)arg[2].integer, script_kinds[arg[0].integer]};
    if (arg[3].integer == RECORD_STARTED) loop_task_start(loop, &task);
    else loop_note(loop, &task, (record_step)arg[3].integer);
    return js_undefined(env);
}

/* Gives the oldest unread event's kind, with its numbers in the slots; undefined when there is none. */
static js_value next_event(js_env *env, const js_arg *arg) {
    (void)arg;
    runtime *rt = runtime_of(env);
    record_event event;
    if (!rt->loop.record || !record_read(rt->loop.record, &event)) return js_undefined(env);
    double numbers[] = {(double)event.task.id, (double)event.task.cause, event.step, event.phase,
                        ((double)event.time_ns - (double)rt->started_ns) / NS_PER_MS};
    memcpy(js_slots(env), numbers, sizeof numbers);
    return js_text(env, event.task.kind ? event.task.kind : "phase");
}

static js_value current_id(js_env *env, const js_arg *arg) {
    (void)arg;
    return js_number(env, (double)runtime_of(env)->loop.current_id);
}

static js_value new_id(js_env *env, const js_arg *arg) {
    (void)arg;
    return js_number(env, (double)++runtime_of(env)->loop.last_id);
}

#define ARG_KIND ARG_INTEGER(0, COUNT_OF(script_kinds) - 1, "kind")

static const js_binding bindings[] = {
    {"setCapacity", set_capacity, {ARG_INTEGER(0, 1 << 24, "capacity")}},
    {"schedule", schedule, {ARG_KIND}},
    {"note", note, {ARG_KIND, ARG_SIZE("id"), ARG_SIZE("cause"), ARG_INTEGER(RECORD_READY, RECORD_CANCELLED, "step")}},
    {"nextEvent", next_event},
    {"currentId", current_id},
    {"newId", new_id},
    {0},
};

JS_MODULE(watch, bindings);
