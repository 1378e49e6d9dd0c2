/* One for each thread that runs JS: it joins an engine to a loop, and holds all of that thread's state. */
#pragma once

#include "engine/binding.h"
#include "engine/env.h"
#include "loop/loop.h"

typedef struct runtime runtime;

typedef struct {
    const char *main;     /* the embedded script that starts the program */
    const char *settings; /* JSON, which JS reads from runtime/settings.js */
    loop_policy *policy;
    /* What process.exit() does. NULL ends the process; otherwise it must stop the running script. */
    void (*on_exit)(runtime *rt, int code);
    void *owner;
} runtime_options;

/* A builtin's state for one thread. It starts as all zeroes when first asked for. */
typedef struct {
    size_t size;
    void (*init)(runtime *rt, void *state);    /* optional */
    void (*destroy)(runtime *rt, void *state); /* optional; handles are closed by now, and the engine still lives */
    void (*on_exit)(void *state);              /* optional; the process is ending at once, and nothing will be closed */
    atomic_size_t number;                      /* given out on first use: do not make the type const */
} runtime_state_type;

enum { RUNTIME_MOST_STATES = 64 };

struct runtime {
    js_env *env;
    event_loop loop;
    runtime_options options;
    uint64_t started_ns;
    const char *preload; /* optional: an embedded script that a watcher needs run before the main one */
    /* Optional, for a tracer. `on_source` sees a file before it runs, and returns its `marks_from` (syntax/syntax.h). */
    loop_record *lasting_record;
    uint32_t (*on_source)(const char *url, bytes text);
    void (*on_output)(runtime *rt, int fd, bytes text);
    int exit_code;
    unsigned depth; /* entries into JS that are on the stack */
    js_ref dispatch, invoke, resume_checkpoint;
    struct {
        uv_poll_t poll;
        uv_timer_t timer;
    } pump;
    struct {
        runtime_state_type *type;
        void *data;
    } states[RUNTIME_MOST_STATES];
};

/* For the calling thread. 0 or a negative errno. */
int runtime_new(runtime **out, const runtime_options *options);

/* `prepare` runs for each runtime made from now on, a worker's too, on its thread and before any script. */
void runtime_on_new(void (*prepare)(runtime *rt));

/* Runs the main script and then the loop, until nothing is left. Returns the exit code. */
int runtime_run(runtime *rt);
void runtime_free(runtime *rt);

/* `finish` runs once when the process is about to end, however the program ended, and returns the exit code to use. */
void runtime_before_end(int (*finish)(int code));

/* runtime_run for the main thread, whose runtime is left for the end of the process to free. */
int runtime_run_main(runtime *rt);

/* Ends the process now, without waiting for pool threads. */
_Noreturn void runtime_end_process(int code);

static inline runtime *runtime_of(js_env *env) {
    return js_env_owner(env);
}

static inline runtime *runtime_of_loop(event_loop *loop) {
    return container_of(loop, runtime, loop);
}

static inline runtime *runtime_of_uv(uv_loop_t *uv) {
    return container_of(uv, runtime, loop.uv);
}

/* A state that is a GHashTable from heap strings to values. Both are freed with it. */
typedef struct {
    runtime_state_type state;
    void (*free_value)(void *value);
} runtime_table_type;

/* clang-format off */
#define RUNTIME_TABLE_TYPE(free_value) {{sizeof(void *), NULL, runtime_destroy_table}, free_value}
/* clang-format on */

void runtime_destroy_table(runtime *rt, void *state);
struct _GHashTable *runtime_table(runtime *rt, runtime_table_type *type);

void *runtime_create_state(runtime *rt, runtime_state_type *type);

static inline void *runtime_state(runtime *rt, runtime_state_type *type) {
    void *data = rt->states[atomic_load_explicit(&type->number, memory_order_relaxed)].data;
    return LIKELY(data) ? data : runtime_create_state(rt, type);
}
