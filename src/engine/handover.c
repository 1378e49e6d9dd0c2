#include "engine/handover.h"

#include "base/memory.h"
#include "engine/internals.h"

enum { MOST_CREDIT = 32 << 20 };

/* Where the engine's internals are known, `contents` is its own record. Otherwise only the data and length are set. */
struct js_handover {
    buffer_contents contents;
    bool is_shared;
};

static bool moves_contents(js_env *env) {
    return env->routes.cells && js_knows_internals(env);
}

static bool is_buffer(js_env *env, js_value value) {
    return JSValueGetTypedArrayType(env->context, value, NULL) == kJSTypedArrayTypeArrayBuffer;
}

js_value js_handover_helper(js_env *env, const char *name, js_value argument) {
    js_value helpers = js_call(env, js_get(env, env->calls.value, "require"), JS_VALUES(js_text(env, "engine/handover")));
    return js_call(env, js_get(env, helpers, name), 1, &argument);
}

/* The engine exports no destructor for contents, but runs it on what a transfer replaces. */
static void destroy_contents(js_env *env, buffer_contents *contents) {
    static uint8_t nothing[1];
    js_value spare = JSObjectMakeArrayBufferWithBytesNoCopy(env->context, nothing, 0, NULL, NULL, NULL);
    buffer_transfer(body_of(spare), vm_of(env), contents);
    body_of(spare)->contents = *contents;
}

static js_handover *allocate(js_handover fields) {
    return memcpy(memory_allocate(sizeof fields), &fields, sizeof fields);
}

/*
 * Reporting memory brings the next collection nearer. A buffer that goes to and fro, or shared memory that arrives again, would
 * bring one on each time, though the heap holds no more than it did.
 */
static void note_departure(js_env *env, size_t length) {
    env->handed_over.credit = MIN(env->handed_over.credit + length, MAX(length, MOST_CREDIT));
}

static void note_arrival(js_env *env, const buffer_contents *contents) {
    size_t covered = contents->shared ? 0 : MIN(env->handed_over.credit, contents->length);
    env->handed_over.credit -= covered;
    if (!contents->shared || contents->shared != env->handed_over.last_shared)
        js_report_memory(env, contents->length - covered);
    if (contents->shared) env->handed_over.last_shared = contents->shared;
}

static js_handover *take_contents(js_env *env, js_value buffer) {
    buffer_contents contents = {0};
    if (!buffer_transfer(body_of(buffer), vm_of(env), &contents)) {
        js_throw_out_of_memory(env);
        return NULL;
    }
    if (!contents.shared) note_departure(env, contents.length);
    return allocate((js_handover){contents, contents.shared});
}

static js_handover *copy_bytes(js_env *env, bytes data) {
    buf copy = {0};
    if (!buf_try_reserve(&copy, data.length + 1)) {
        js_throw_out_of_memory(env);
        return NULL;
    }
    buf_append(&copy, data);
    return allocate((js_handover){{.data = copy.data, .length = data.length}});
}

/* The documented API cannot keep shared memory without its engine, so both stay for the rest of the process. */
static js_handover *lend_bytes(js_env *env, js_value buffer, bytes data) {
    JSValueProtect(env->context, buffer);
    JSGlobalContextRetain(env->context);
    return allocate((js_handover){{.data = data.data, .length = data.length}, true});
}

js_handover *js_handover_new(js_env *env, js_value buffer) {
    if (!is_buffer(env, buffer)) {
        js_throw_error(env, JS_ERROR, "ERR_NOT_IMPLEMENTED", "Sending this object is not implemented on this engine");
        return NULL;
    }
    if (moves_contents(env)) return take_contents(env, buffer);
    js_value taken = js_handover_helper(env, "detachUnlessShared", buffer);
    bytes data;
    if (!taken) return NULL;
    CHECK(js_bytes(env, is_buffer(env, taken) ? taken : buffer, &data));
    return taken == buffer ? lend_bytes(env, buffer, data) : copy_bytes(env, data);
}

js_handover *js_handover_copy(js_env *env, const js_handover *handover) {
    const buffer_contents *from = &handover->contents;
    if (!handover->is_shared) {
        js_value copy = js_array_buffer_copy(env, bytes_at(from->data, from->length));
        return copy ? js_handover_new(env, copy) : NULL;
    }
    if (!moves_contents(env)) return allocate(*handover);
    js_handover *copy = allocate((js_handover){.is_shared = true});
    buffer_share(from, &copy->contents);
    return copy;
}

/* Swaps the contents with those of a new, empty buffer of the same kind. */
static js_value give_contents(js_env *env, js_handover *handover) {
    js_value buffer = js_handover_helper(env, "emptyBuffer", js_boolean(env, handover->is_shared));
    if (!buffer) return NULL;
    buffer_contents *own = is_buffer(env, buffer) ? &body_of(buffer)->contents : NULL;
    if (!own || own->length || own->resizable || (bool)own->shared != handover->is_shared)
        return js_throw_error(env, JS_TYPE_ERROR, NULL, "The constructors of buffers have been replaced");
    buffer_contents displaced = *own;
    *own = handover->contents;
    handover->contents = displaced;
    note_arrival(env, own);
    return buffer;
}

static js_value give_bytes(js_env *env, js_handover *handover) {
    bytes data = bytes_at(handover->contents.data, handover->contents.length);
    if (handover->is_shared) return js_handover_helper(env, "dressAsShared", js_array_buffer_over(env, data, NULL, NULL));
    handover->contents.data = NULL;
    return js_array_buffer(env, (buf){data.data, data.length, data.length});
}

js_value js_handover_receive(js_env *env, js_handover *handover) {
    js_value buffer = moves_contents(env) ? give_contents(env, handover) : give_bytes(env, handover);
    js_handover_free(env, handover);
    return buffer;
}

void js_handover_free(js_env *env, js_handover *handover) {
    if (moves_contents(env)) destroy_contents(env, &handover->contents);
    else if (!handover->is_shared) free(handover->contents.data);
    free(handover);
}
