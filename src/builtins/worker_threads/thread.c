/* A worker's thread, which has a runtime of its own, and the handle through which its parent watches and stops it. */
#include <unistd.h>

#include "base/memory.h"
#include "builtins/worker_threads/message.h"
#include "engine/interrupts.h"
#include "runtime/bell.h"
#include "runtime/dispatch.h"

enum { EXIT_TERMINATED = 1, MEGABYTE = 1 << 20 };

typedef struct {
    /* The parent's: */
    bell bell;
    pthread_t id;
    js_ref object;
    runtime_callback callback;
    bool reported_online;

    /* The thread's, from its start until it has been joined: */
    const char *main;
    char *settings;
    size_t heap_limit;
    message *error;
    int exit_code, start_status;
    bool ran_out_of_memory;

    /* Both sides': */
    atomic_bool took_program, ended;
    atomic_bool captured[STDERR_FILENO + 1];
    pthread_mutex_t lock;
    struct {
        char *settings; /* set once, under the lock, with the message */
        message *message;
    } program;
    runtime *running; /* under the lock; NULL before and after the program runs */
    bool must_stop;   /* likewise */
} worker_thread;

static const js_native_type thread_type = {"Worker"};

static void interrupt(runtime *rt) {
    rt->loop.stopping = true;
    js_interrupt(rt->env);
    loop_wake(&rt->loop);
}

/* From either thread. */
static void stop(worker_thread *t) {
    pthread_mutex_lock(&t->lock);
    if (t->running && !t->must_stop) interrupt(t->running);
    t->must_stop = true;
    pthread_mutex_unlock(&t->lock);
}

/* Returns whether the thread has been told to stop. */
static bool set_running(worker_thread *t, runtime *rt) {
    pthread_mutex_lock(&t->lock);
    t->running = rt;
    bool must_stop = t->must_stop;
    pthread_mutex_unlock(&t->lock);
    return must_stop;
}

static void announce(worker_thread *t, atomic_bool *news) {
    *news = true;
    bell_ring(&t->bell);
}

static worker_thread *this_thread(js_env *env) {
    return runtime_of(env)->options.owner;
}

static void on_program_exit(runtime *rt, int code) {
    (void)code;
    stop(rt->options.owner);
}

static void on_heap_excess(js_env *env) {
    this_thread(env)->ran_out_of_memory = true;
    stop(this_thread(env));
}

static void run_program(worker_thread *t, runtime *rt) {
    js_expect_termination(rt->env);
    if (t->heap_limit) js_limit_heap(rt->env, t->heap_limit, on_heap_excess);
    rt->exit_code = EXIT_TERMINATED;
    if (set_running(t, rt)) {
        set_running(t, NULL);
        return;
    }
    t->exit_code = runtime_run(rt);
    /* What is freed next may call into the engine. */
    if (set_running(t, NULL)) js_resume(rt->env);
}

static void *run_thread(void *argument) {
    worker_thread *t = argument;
    pthread_setname_np(pthread_self(), "gyre-worker");
    runtime *rt;
    runtime_options options = {t->main, t->settings, &policy_real_time, on_program_exit, t};
    t->start_status = runtime_new(&rt, &options);
    if (t->start_status == 0) {
        run_program(t, rt);
        runtime_free(rt);
    }
    announce(t, &t->ended);
    return NULL;
}

/* The callback gets nothing when the thread is online; and at its end the exit code and a failure's name. */
static void on_ring(bell *b) {
    worker_thread *t = container_of(b, worker_thread, bell);
    runtime *rt = bell_runtime(b);
    js_env *env = rt->env;
    bool ended = t->ended;
    if (t->took_program && !t->reported_online) {
        t->reported_online = true;
        runtime_dispatch(rt, &b->handle.task, &t->callback, 0, NULL);
    }
    if (!ended) return;
    bell_close(b);
    const char *failure = t->ran_out_of_memory ? "memory" : t->start_status < 0 ? uv_err_name(t->start_status) : "";
    runtime_dispatch(rt, &b->handle.task, &t->callback, JS_VALUES(js_number(env, t->exit_code), js_text(env, failure)));
}

static void on_closing(bell *b) {
    worker_thread *t = container_of(b, worker_thread, bell);
    stop(t);
    if (t->id) pthread_join(t->id, NULL);
}

static void on_closed(bell *b) {
    worker_thread *t = container_of(b, worker_thread, bell);
    js_env *env = bell_runtime(b)->env;
    message_free(env, t->program.message);
    free(t->program.settings);
    message_free(env, t->error);
    js_native_detach(env, t->object.value);
    js_ref_drop(env, &t->object);
    runtime_callback_drop(env, &t->callback);
    pthread_mutex_destroy(&t->lock);
    free(t->settings);
    free(t);
}

static int start_thread(worker_thread *t, size_t stack_size) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stack_size);
    pthread_t id;
    int error = pthread_create(&id, &attributes, run_thread, t);
    pthread_attr_destroy(&attributes);
    if (!error) t->id = id;
    return -error;
}

static js_value create(js_env *env, const js_arg *arg) {
    static const bell_type type = {"Worker", on_ring, on_closing, on_closed};
    enum { SETTINGS, STACK_MB, HEAP_MB, CALLBACK };
    if (arg[HEAP_MB].given && !js_expect_pauses(env))
        return js_throw_error(env, JS_ERROR, "ERR_NOT_IMPLEMENTED", "A worker's heap limit is not implemented on this engine");
    worker_thread *t = MEMORY_NEW(worker_thread);
    t->main = runtime_of(env)->options.main;
    t->settings = memory_copy_text(arg[SETTINGS].text);
    t->heap_limit = (size_t)arg[HEAP_MB].integer * MEGABYTE;
    t->exit_code = EXIT_TERMINATED;
    pthread_mutex_init(&t->lock, NULL);
    bell_open(runtime_of(env), &t->bell, &type);
    bell_set_referenced(&t->bell, false);
    runtime_callback_set(env, &t->callback, arg[CALLBACK].value);
    js_ref_set(env, &t->object, js_native(env, &thread_type, t));
    int status = start_thread(t, (size_t)arg[STACK_MB].integer * MEGABYTE);
    if (status < 0) {
        t->start_status = status;
        announce(t, &t->ended);
    }
    return t->object.value;
}

static js_value give_program(js_env *env, const js_arg *arg) {
    message *first = message_new(env, arg + 2);
    if (!first) return NULL;
    worker_thread *t = arg[0].native;
    pthread_mutex_lock(&t->lock);
    t->program.settings = memory_copy_text(arg[1].text);
    t->program.message = first;
    if (t->running) js_unpark(t->running->env);
    pthread_mutex_unlock(&t->lock);
    bell_set_referenced(&t->bell, true);
    return js_undefined(env);
}

static js_value stop_thread(js_env *env, const js_arg *arg) {
    if (arg[0].given) stop(arg[0].native);
    return js_undefined(env);
}

static js_value set_referenced(js_env *env, const js_arg *arg) {
    if (arg[0].given) bell_set_referenced(&((worker_thread *)arg[0].native)->bell, arg[1].boolean);
    return js_undefined(env);
}

static js_value capture(js_env *env, const js_arg *arg) {
    if (arg[0].given) ((worker_thread *)arg[0].native)->captured[arg[1].integer] = true;
    return js_undefined(env);
}

static js_value take_message(js_env *env, message **place) {
    message *m = *place;
    *place = NULL;
    return m ? message_open(env, m) : js_undefined(env);
}

/* Once the thread has ended. */
static js_value take_error(js_env *env, const js_arg *arg) {
    return take_message(env, &((worker_thread *)arg[0].native)->error);
}

/* Whether the program is running. If so, the slots hold the milliseconds that it has run, and those it has been idle. */
static js_value read_loop_times(js_env *env, const js_arg *arg) {
    worker_thread *t = arg[0].native;
    if (!t) return js_boolean(env, false);
    pthread_mutex_lock(&t->lock);
    runtime *rt = t->running;
    if (rt) {
        js_slots(env)[1] = (double)loop_idle_ns(&rt->loop) / NS_PER_MS;
        js_slots(env)[0] = (double)(loop_now_ns(&rt->loop) - rt->started_ns) / NS_PER_MS;
    }
    pthread_mutex_unlock(&t->lock);
    return js_boolean(env, rt);
}

static js_value next_id(js_env *env, const js_arg *arg) {
    (void)arg;
    static atomic_uint last_id;
    return js_number(env, ++last_id);
}

/* The rest are called by the worker itself. */

static bool has_program(worker_thread *t) {
    pthread_mutex_lock(&t->lock);
    bool given = t->program.settings;
    pthread_mutex_unlock(&t->lock);
    return given;
}

static js_value check_for_program(js_env *env, const js_arg *arg) {
    (void)arg;
    return js_boolean(env, has_program(this_thread(env)));
}

/* Gives [more settings, the first message's parcel], or undefined if the thread is being stopped. */
static js_value await_program(js_env *env, const js_arg *arg) {
    (void)arg;
    worker_thread *t = this_thread(env);
    while (!has_program(t) && !js_is_interrupted(env)) js_park(env, NULL);
    if (js_is_interrupted(env)) return js_undefined(env);
    runtime *rt = runtime_of(env);
    pthread_mutex_lock(&t->lock);
    rt->started_ns = loop_now_ns(&rt->loop);
    pthread_mutex_unlock(&t->lock);
    announce(t, &t->took_program);
    js_value settings = js_parse_json(env, bytes_of_text(t->program.settings));
    return settings ? js_array(env, JS_VALUES(settings, take_message(env, &t->program.message))) : NULL;
}

static js_value set_error(js_env *env, const js_arg *arg) {
    worker_thread *t = this_thread(env);
    message_free(env, t->error);
    return (t->error = message_new(env, arg)) ? js_undefined(env) : NULL;
}

static js_value is_captured(js_env *env, const js_arg *arg) {
    return js_boolean(env, this_thread(env)->captured[arg[0].integer]);
}

#define ARG_THREAD ARG_NATIVE(&thread_type, "thread", OPTIONAL)
#define ARG_STREAM ARG_INTEGER(STDOUT_FILENO, STDERR_FILENO, "fd")

static const js_binding bindings[] = {
    {"create",
     create,
     {ARG_TEXT("settings"), ARG_INTEGER(1, 1024, "resourceLimits.stackSizeMb"),
      ARG_INTEGER(1, INT32_MAX, "resourceLimits.maxOldGenerationSizeMb", OPTIONAL), ARG_FUNCTION("callback")}},
    {"giveProgram", give_program, {ARG_NATIVE(&thread_type, "thread"), ARG_TEXT("settings"), ARG_MESSAGE}},
    {"stop", stop_thread, {ARG_THREAD}},
    {"setReferenced", set_referenced, {ARG_THREAD, ARG_BOOL}},
    {"capture", capture, {ARG_THREAD, ARG_STREAM}},
    {"takeError", take_error, {ARG_NATIVE(&thread_type, "thread")}},
    {"readLoopTimes", read_loop_times, {ARG_THREAD}},
    {"nextId", next_id},
    {"hasProgram", check_for_program},
    {"awaitProgram", await_program},
    {"setError", set_error, {ARG_MESSAGE}},
    {"isCaptured", is_captured, {ARG_STREAM}},
    {0},
};

JS_MODULE(threads, bindings);
