#include "engine/internals.h"

#include <jsc/jsc.h>

/* The offsets were read from this series, on this architecture. */
static bool is_known_release(void) {
#ifdef __x86_64__
    return jsc_get_major_version() == 2 && jsc_get_minor_version() == 50;
#else
    return false;
#endif
}

static bool layouts_match(js_env *env) {
    char *vm = vm_of(env);
    /* The call is needed in any case: an engine that lacks this exception ignores a request to terminate. */
    void *exception = vm_ensure_termination_exception(vm);
    if (*(void **)(vm + VM_TERMINATION_EXCEPTION) != exception || vm[VM_IS_TERMINATING]) return false;
    static uint8_t sample[24];
    const buffer_contents *seen = &body_of(js_array_buffer_over(env, bytes_at(sample, sizeof sample), NULL, NULL))->contents;
    return seen->data == sample && seen->length == sizeof sample && seen->destructor && !seen->shared;
}

bool js_knows_internals(js_env *env) {
    if (!env->internals.probed) {
        bool linked = vm_ensure_termination_exception && traps_request_stop && heap_size && buffer_transfer && buffer_share;
        env->internals.known = is_known_release() && linked && layouts_match(env);
        env->internals.probed = true;
    }
    return env->internals.known;
}
