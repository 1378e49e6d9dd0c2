/* Binary data, into and out of the engine. */
#include "base/memory.h"
#include "engine/cells.h"

/* What an empty or detached buffer points to, so that no caller meets NULL. */
static uint8_t nothing[1];

static JSTypedArrayType binary_type(js_env *env, js_value value) {
    JSTypedArrayType type = JSValueGetTypedArrayType(env->context, value, NULL);
    if (type != kJSTypedArrayTypeNone || !JSValueIsObject(env->context, value)) return type;
    /* The API has no name for a DataView or a Float16Array, but measures them like any other view. */
    js_value is_view = js_call(env, js_get(env, env->calls.value, "isView"), 1, &value);
    if (!is_view) js_catch(env);
    return is_view && js_is_truthy(env, is_view) ? kJSTypedArrayTypeUint8Array : kJSTypedArrayTypeNone;
}

/* NULL if the buffer is detached. The API's function that takes no length aborts on a resizable buffer. */
static JSObjectRef view_over(js_env *env, js_value buffer) {
    size_t length = JSObjectGetArrayBufferByteLength(env->context, as_object(buffer), NULL);
    return JSObjectMakeTypedArrayWithArrayBufferAndOffset(env->context, kJSTypedArrayTypeUint8Array, as_object(buffer), 0,
                                                          length, NULL);
}

/* Asking the API for a pointer pins the buffer for good: transferring it then copies, and leaves it attached. */
static bool pinned_bytes(js_env *env, js_value value, bytes *out) {
    JSTypedArrayType type = binary_type(env, value);
    if (type == kJSTypedArrayTypeNone) return false;
    JSContextRef context = env->context;
    /* Only a view gives up a pointer to WebAssembly memory. */
    JSObjectRef view = type == kJSTypedArrayTypeArrayBuffer ? view_over(env, value) : as_object(value);
    size_t length = view ? JSObjectGetTypedArrayByteLength(context, view, NULL) : 0;
    uint8_t *start = length ? JSObjectGetTypedArrayBytesPtr(context, view, NULL) : NULL;
    *out = start ? (bytes){start + JSObjectGetTypedArrayByteOffset(context, view, NULL), length} : (bytes){nothing, 0};
    return true;
}

bool js_bytes(js_env *env, js_value value, bytes *out) {
    if (!env->routes.cells) return pinned_bytes(env, value, out);
    if (UNLIKELY(!cell_bytes(value, out))) {
        bool is_buffer = JSValueGetTypedArrayType(env->context, value, NULL) == kJSTypedArrayTypeArrayBuffer;
        JSObjectRef view = is_buffer ? view_over(env, value) : NULL;
        if (!view || !cell_bytes(view, out)) return pinned_bytes(env, value, out);
    }
    if (!out->data) out->data = nothing;
    return true;
}

bool js_pin_set(js_env *env, js_pin *pin, js_value value) {
    bytes fixed;
    if (!env->routes.cells || !cell_bytes(value, &fixed)) {
        js_value may_shrink = js_call(env, js_get(env, env->calls.value, "mayShrink"), 1, &value);
        if (!may_shrink) return false;
        if (js_is_truthy(env, may_shrink))
            return js_throw_error(env, JS_TYPE_ERROR, "ERR_INVALID_ARG_VALUE",
                                  "A resizable ArrayBuffer cannot be used for work that runs in the background");
    }
    if (!pinned_bytes(env, value, &pin->data)) return js_throw_arg_type(env, "buffer", "Buffer|TypedArray|DataView", value);
    js_ref_set(env, &pin->owner, value);
    return true;
}

js_value js_array_buffer_over(js_env *env, bytes data, void (*release)(void *data, void *context), void *context) {
    JSValueRef exception = NULL;
    JSObjectRef buffer =
        JSObjectMakeArrayBufferWithBytesNoCopy(env->context, data.data, data.length, release, context, &exception);
    return js_outcome(env, buffer, exception);
}

static void release_block(void *data, void *context) {
    (void)context;
    free(data);
}

js_value js_array_buffer(js_env *env, buf data) {
    if (data.length > JS_LARGEST_BUFFER) {
        buf_free(&data);
        return js_throw_out_of_memory(env);
    }
    /* The collector counts only the length, so spare capacity is given back. A NULL block would read as detached. */
    if (!data.data || data.capacity - data.length > data.length / 8 + 64) data.data = memory_resize(data.data, data.length);
    return js_array_buffer_over(env, buf_bytes(&data), release_block, NULL);
}

js_value js_array_buffer_copy(js_env *env, bytes data) {
    buf copy = {0};
    if (!buf_try_reserve(&copy, data.length)) return js_throw_out_of_memory(env);
    buf_append(&copy, data);
    return js_array_buffer(env, copy);
}
