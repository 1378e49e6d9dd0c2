/*
 * Fields of the engine's VM object that no API reaches. No offset is assumed: each field is found by how it behaves, and when
 * the search fails the documented behaviour stands.
 */
#include <time.h>

#include "base/memory.h"
#include "engine/private.h"

/* The allocator's own, and absent from an engine built on the system's. */
__attribute__((weak)) size_t bmalloc_get_allocation_size(void *block);

typedef struct {
    uintptr_t *words;
    size_t count;
} vm_memory;

static vm_memory vm_of(js_env *env) {
    void *vm = (void *)JSContextGetGroup(env->context);
    size_t size = env->routes.cells && bmalloc_get_allocation_size ? bmalloc_get_allocation_size(vm) : 0;
    return (vm_memory){vm, size / sizeof(uintptr_t)};
}

/* These searches read the engine's stack frames, and words that its other threads write. */
#define READS_FOREIGN_MEMORY __attribute__((no_sanitize("address", "thread")))

/* The field that points to the outermost entry's record, which is on this stack and names the VM and the realm. */
READS_FOREIGN_MEMORY static uintptr_t *find_entry_field(js_env *env) {
    vm_memory vm = vm_of(env);
    uintptr_t here = (uintptr_t)__builtin_frame_address(0);
    for (uintptr_t *field = vm.words; field < vm.words + vm.count; field++) {
        if (*field <= here || *field >= env->stack_top || *field % sizeof(uintptr_t)) continue;
        const void *const *record = (const void *const *)*field;
        if (record[0] == vm.words && record[1] == env->context) return field;
    }
    return NULL;
}

/* The engine rereads the zone only at an outermost entry into JS, so it is shown one. */
void js_time_zone_changed(js_env *env) {
    tzset();
    uintptr_t *field = find_entry_field(env);
    if (!field) return;
    uintptr_t outermost = *field;
    *field = 0;
    /* It fails if the stack is full, and the zone then applies from the next callback. */
    if (!js_evaluate(env, BYTES("0"), "")) js_catch(env);
    *field = outermost;
}

enum { PROBE_JOBS = 3, PROBE_REJECTIONS = 5 };

/*
 * Call it with no microtask queued. Queues some, and some rejections, and looks for the three counters that show them: the ends
 * of a ring buffer, and shortly before those a vector's length. Gives the VM as a buffer, with their 32-bit indexes in the
 * slots.
 */
READS_FOREIGN_MEMORY static js_value find_queues(js_env *env, const js_arg *arg) {
    enum { NEARBY = 64 };
    vm_memory vm = vm_of(env);
    const uint32_t *now = (const uint32_t *)vm.words;
    size_t count = vm.count * 2, matches = 0;
    uint32_t *before = memory_allocate(count * sizeof *before);
    for (size_t i = 0; i < count; i++) before[i] = now[i];
    bool ran = js_call(env, arg[0].value, JS_VALUES(js_number(env, PROBE_JOBS), js_number(env, PROBE_REJECTIONS)));
    for (size_t end = NEARBY; ran && end < count; end += 2) {
        size_t start = end - 2;
        if (now[end] - before[end] != PROBE_JOBS || before[start] != before[end] || now[start] != before[start]) continue;
        for (size_t rejections = end - NEARBY; rejections < start; rejections++) {
            if (before[rejections] != 0 || now[rejections] != PROBE_REJECTIONS) continue;
            memcpy(env->slots, (double[]){(double)start, (double)end, (double)rejections}, 3 * sizeof(double));
            matches++;
        }
    }
    free(before);
    if (!ran) return NULL;
    return matches == 1 ? js_array_buffer_over(env, bytes_at(now, count * sizeof *now), NULL, NULL) : env->undefined;
}

static const js_binding bindings[] = {
    {"findQueues", find_queues, {ARG_FUNCTION("fill")}},
    {0},
};

JS_MODULE(vm_fields, bindings);
