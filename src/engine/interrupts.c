#include "engine/interrupts.h"

#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "engine/internals.h"

/* The documented way is a watchdog that asks at intervals. Each time throws away optimised code, so it asks seldom. */
static const double WATCHDOG_SECONDS = 0.1;

static double watchdog_seconds(js_env *env) {
    return env->interrupts.inspect ? MIN(env->interrupts.inspection_seconds, WATCHDOG_SECONDS) : WATCHDOG_SECONDS;
}

static bool on_watchdog(JSContextRef context, void *data);

static void arm_watchdog(js_env *env, double seconds) {
    JSContextGroupSetExecutionTimeLimit(JSContextGetGroup(env->context), seconds, on_watchdog, env);
}

static bool on_watchdog(JSContextRef context, void *data) {
    (void)context;
    js_env *env = data;
    if (env->interrupts.inspect && !js_is_interrupted(env)) {
        arena mark = env->scratch;
        js_value frame[FRAME_SIZE];
        js_frame_save(env, frame);
        env->interrupts.inspect(env);
        js_frame_restore(env, frame);
        arena_rewind(&env->scratch, mark);
    }
    arm_watchdog(env, watchdog_seconds(env));
    return env->interrupts.has_watchdog && js_is_interrupted(env);
}

void js_inspect_long_scripts(js_env *env, double seconds, void (*inspect)(js_env *env)) {
    env->interrupts.inspect = inspect;
    env->interrupts.inspection_seconds = seconds;
    arm_watchdog(env, watchdog_seconds(env));
}

void js_expect_termination(js_env *env) {
    if (env->routes.cells && js_expect_pauses(env)) return;
    env->interrupts.has_watchdog = true;
    arm_watchdog(env, watchdog_seconds(env));
}

/* This has no documented way: the watchdog's termination lasts until the outermost call returns. */
bool js_expect_pauses(js_env *env) {
    bool known = js_knows_internals(env);
    env->interrupts.has_traps = known;
    return known;
}

static atomic_uint *traps_of(js_env *env) {
    return (atomic_uint *)(vm_of(env) + VM_TRAPS);
}

static void set_terminating(js_env *env, bool terminating) {
    *(atomic_bool *)(vm_of(env) + VM_IS_TERMINATING) = terminating;
}

/* The engine aborts if it meets a termination that nobody has asked for. */
static void spring_trap(js_env *env) {
    set_terminating(env, true);
    if (!(atomic_fetch_or(traps_of(env), TRAP_TERMINATE) & TRAP_TERMINATE)) traps_request_stop(traps_of(env), TRAP_TERMINATE);
}

/* A trap that no script has met yet is spent on this one. */
static void spend_trap(js_env *env) {
    if (!(*traps_of(env) & TRAP_TERMINATE)) return;
    JSEvaluateScript(env->context, js_key(env, "for (let i = 0; i < 2; i++);"), NULL, NULL, 1, NULL);
}

void js_interrupt(js_env *env) {
    env->interrupts.count++;
    if (env->interrupts.has_traps) spring_trap(env);
    if (env == js_thread_env) js_renew_interrupt(env);
    js_unpark(env);
}

void js_renew_interrupt(js_env *env) {
    if (env->interrupts.has_traps) spring_trap(env);
    else if (env->interrupts.has_watchdog) arm_watchdog(env, 0);
}

void js_resume(js_env *env) {
    env->interrupts.count--;
    /* A microtask that was stopped leaves its exception in the engine. This call, like most, takes it out. */
    JSValueToNumber(env->context, env->undefined, NULL);
    if (env->interrupts.has_traps) {
        spend_trap(env);
        set_terminating(env, false);
        /* While it was terminating, the engine may have set the trap again itself. */
        spend_trap(env);
    }
    if (js_is_interrupted(env)) js_renew_interrupt(env);
}

bool js_is_interrupted(js_env *env) {
    return env->interrupts.count;
}

enum { AWAKE, UNPARKED, PARKED };

void js_park(js_env *env, const struct timespec *deadline) {
    atomic_uint *state = &env->interrupts.parking;
    if (atomic_compare_exchange_strong(state, &(unsigned){AWAKE}, PARKED))
        syscall(SYS_futex, state, FUTEX_WAIT_BITSET_PRIVATE, PARKED, deadline, NULL, FUTEX_BITSET_MATCH_ANY);
    atomic_exchange(state, AWAKE);
}

js_sleeper *js_unpark_later(js_env *env) {
    return atomic_exchange(&env->interrupts.parking, UNPARKED) == PARKED ? (js_sleeper *)&env->interrupts.parking : NULL;
}

/* The kernel only compares the address, which may have been freed by now. */
void js_wake(js_sleeper *sleeper) {
    if (sleeper) syscall(SYS_futex, sleeper, FUTEX_WAKE_PRIVATE, 1);
}

void js_unpark(js_env *env) {
    js_wake(js_unpark_later(env));
}

static void on_collected(JSContextGroupRef group, void *data) {
    js_env *env = data;
    if (heap_size((char *)group + VM_HEAP) > env->heap_limit.size) env->heap_limit.on_excess(env);
}

bool js_limit_heap(js_env *env, size_t size, void (*on_excess)(js_env *env)) {
    if (!js_knows_internals(env)) return false;
    env->heap_limit.size = size;
    env->heap_limit.on_excess = on_excess;
    JSContextGroupAddHeapFinalizer(JSContextGetGroup(env->context), on_collected, env);
    return true;
}

void js_interrupts_stop(js_env *env) {
    if (env->heap_limit.size) JSContextGroupRemoveHeapFinalizer(JSContextGetGroup(env->context), on_collected, env);
    js_interrupt(env);
}
