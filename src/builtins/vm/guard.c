/* Calls a script while a thread stands by to stop it, when its time is up or SIGINT comes. */
#include <errno.h>
#include <semaphore.h>
#include <signal.h>

#include "engine/interrupts.h"
#include "runtime/runtime.h"

typedef struct {
    js_env *env;
    struct timespec deadline;
    bool has_deadline;
    sem_t news;
    atomic_bool has_returned;
    enum { STOPPED_NOT, STOPPED_BY_TIME, STOPPED_BY_SIGNAL } stopped;
} guard;

/* Only the main thread takes signals. */
static guard *_Atomic breaks_on_signal;

static void on_signal(int number) {
    (void)number;
    guard *g = breaks_on_signal;
    if (g) sem_post(&g->news);
}

static void *stand_by(void *argument) {
    guard *g = argument;
    int status =
        TEMP_FAILURE_RETRY(g->has_deadline ? sem_clockwait(&g->news, CLOCK_MONOTONIC, &g->deadline) : sem_wait(&g->news));
    if (g->has_returned) return NULL;
    g->stopped = status < 0 ? STOPPED_BY_TIME : STOPPED_BY_SIGNAL;
    js_interrupt(g->env);
    return NULL;
}

static js_value call_breakably(guard *g, js_value function) {
    guard *outer = atomic_exchange(&breaks_on_signal, g);
    struct sigaction previous;
    sigaction(SIGINT, &(struct sigaction){.sa_handler = on_signal, .sa_flags = SA_RESTART}, &previous);
    js_value result = js_call(g->env, function, 0, NULL);
    sigaction(SIGINT, &previous, NULL);
    breaks_on_signal = outer;
    return result;
}

static js_value call_guarded(js_env *env, const js_arg *arg) {
    enum { FUNCTION, TIMEOUT, BREAKS_ON_SIGNAL };
    if (!js_expect_pauses(env))
        return js_throw_error(env, JS_ERROR, "ERR_NOT_IMPLEMENTED", "Stopping a script is not implemented on this engine");
    guard g = {env, js_deadline_at(uv_hrtime() + (uint64_t)arg[TIMEOUT].integer * NS_PER_MS), arg[TIMEOUT].given};
    sem_init(&g.news, 0, 0);
    pthread_t thread;
    int error = pthread_create(&thread, NULL, stand_by, &g);
    if (error) return js_throw_errno(env, -error, "pthread_create", NULL, NULL);

    bool takes_signal = arg[BREAKS_ON_SIGNAL].boolean && !runtime_of(env)->options.on_exit;
    js_value result = takes_signal ? call_breakably(&g, arg[FUNCTION].value) : js_call(env, arg[FUNCTION].value, 0, NULL);
    g.has_returned = true;
    sem_post(&g.news);
    pthread_join(thread, NULL);
    sem_destroy(&g.news);
    if (g.stopped == STOPPED_NOT) return result;

    js_catch(env);
    js_resume(env);
    if (g.stopped == STOPPED_BY_SIGNAL)
        return js_throw_error(env, JS_ERROR, "ERR_SCRIPT_EXECUTION_INTERRUPTED",
                              "Script execution was interrupted by `SIGINT`");
    return js_throw_error(env, JS_ERROR, "ERR_SCRIPT_EXECUTION_TIMEOUT", "Script execution timed out after %lldms",
                          (long long)arg[TIMEOUT].integer);
}

static const js_binding bindings[] = {
    {"call", call_guarded, {ARG_FUNCTION("script"), ARG_INTEGER(1, UINT32_MAX, "options.timeout", OPTIONAL), ARG_BOOL}},
    {0},
};

JS_MODULE(guard, bindings);
