/* ArrayBuffers, Buffers, typed arrays and DataViews. The pointers that an addon is given stay valid while the buffer lives. */
#include <stdlib.h>

#include "builtins/napi/addon.h"

static const struct {
    const char *name;
    size_t element_size;
} typed_arrays[] = {
    {"Int8Array", 1},    {"Uint8Array", 1},    {"Uint8ClampedArray", 1}, {"Int16Array", 2},
    {"Uint16Array", 2},  {"Int32Array", 4},    {"Uint32Array", 4},       {"Float32Array", 4},
    {"Float64Array", 8}, {"BigInt64Array", 8}, {"BigUint64Array", 8},    {"Float16Array", 2},
};

/* -1 for any other value. */
static int typed_array_kind(napi_env env, js_value value) {
    js_array_kind kind = js_array_kind_of(env->js, value);
    if (kind != JS_OTHER_VALUE) return (int)kind;
    return addon_is(env, value, JS_OBJECT) && addon_test(env, "isFloat16Array", value) ? napi_float16_array : -1;
}

static bool is_view(napi_env env, js_value value) {
    return js_array_kind_of(env->js, value) != JS_OTHER_VALUE ||
           (addon_is(env, value, JS_OBJECT) && addon_test(env, "isView", value));
}

static bool is_any_buffer(napi_env env, js_value value) {
    return addon_test(env, "isAnyArrayBuffer", value);
}

static size_t byte_length(napi_env env, js_value value, void **data) {
    bytes contents = {0};
    js_bytes(env->js, value, &contents);
    if (data) *data = contents.data;
    return contents.length;
}

/* Cleared, unless there is an `original` to copy. */
static js_value allocate(napi_env env, size_t length, const void *original, void **data) {
    buf memory = {length <= JS_LARGEST_BUFFER ? calloc(1, length + 1) : NULL, length, length};
    if (!memory.data) return js_throw_out_of_memory(env->js);
    if (original) memcpy(memory.data, original, length);
    if (data) *data = memory.data;
    return js_array_buffer(env->js, memory);
}

static void on_released(void *data, void *finalizer) {
    (void)data;
    addon_finalizer_release(finalizer);
}

static js_value borrow(napi_env env, void *data, size_t length, napi_finalize finalize, void *hint) {
    static uint8_t nothing[1];
    if (length > JS_LARGEST_BUFFER) return js_throw_out_of_memory(env->js);
    addon_finalizer *finalizer = finalize ? addon_finalizer_new(env, finalize, data, hint) : NULL;
    js_value buffer = js_array_buffer_over(env->js, data ? bytes_at(data, length) : bytes_at(nothing, 0),
                                           finalizer ? on_released : NULL, finalizer);
    /* The finalizer runs when this thread ends, so the memory must not move to another. */
    return HELPER("keepOnThread", buffer) ? buffer : NULL;
}

NAPI_CALL napi_create_arraybuffer(napi_env env, size_t length, void **data, napi_value *result) {
    BEGIN_SCRIPT(result);
    return addon_give(env, allocate(env, length, NULL, data), result);
}

NAPI_CALL napi_create_external_arraybuffer(napi_env env, void *data, size_t length, napi_finalize finalize, void *hint,
                                           napi_value *result) {
    BEGIN_SCRIPT(result);
    js_value buffer = borrow(env, data, length, finalize, hint);
    /* As in Node, one over no memory starts out detached. */
    return addon_give(env, data || HELPER("detach", buffer) ? buffer : NULL, result);
}

NAPI_CALL node_api_create_sharedarraybuffer(napi_env env, size_t length, void **data, napi_value *result) {
    BEGIN_SCRIPT(result);
    js_value buffer = HELPER("createShared", addon_number(env, length));
    if (buffer) byte_length(env, buffer, data);
    return addon_give(env, buffer, result);
}

NAPI_CALL napi_get_arraybuffer_info(napi_env env, napi_value buffer, void **data, size_t *length) {
    BEGIN(buffer && is_any_buffer(env, buffer));
    size_t size = byte_length(env, buffer, data);
    if (length) *length = size;
    return addon_ok(env);
}

NAPI_CALL napi_detach_arraybuffer(napi_env env, napi_value buffer) {
    BEGIN(buffer);
    REQUIRE(addon_test(env, "isArrayBuffer", buffer), napi_arraybuffer_expected);
    REQUIRE(addon_test(env, "detach", buffer), napi_detachable_arraybuffer_expected);
    return addon_ok(env);
}

#define TEST_CALL(name, answer) \
    NAPI_CALL name(napi_env env, napi_value value, bool *result) { \
        BEGIN(value &&result); \
        *result = (answer); \
        return addon_ok(env); \
    }

TEST_CALL(napi_is_arraybuffer, addon_test(env, "isArrayBuffer", value))
TEST_CALL(napi_is_detached_arraybuffer, addon_test(env, "isDetached", value))
TEST_CALL(node_api_is_sharedarraybuffer, is_any_buffer(env, value) && !addon_test(env, "isArrayBuffer", value))
TEST_CALL(napi_is_buffer, is_view(env, value))
TEST_CALL(napi_is_typedarray, typed_array_kind(env, value) >= 0)
TEST_CALL(napi_is_dataview, is_view(env, value) && typed_array_kind(env, value) < 0)

NAPI_CALL napi_create_buffer(napi_env env, size_t length, void **data, napi_value *result) {
    BEGIN_SCRIPT(result);
    return addon_give(env, HELPER("bufferOver", allocate(env, length, NULL, data)), result);
}

NAPI_CALL napi_create_buffer_copy(napi_env env, size_t length, const void *original, void **data, napi_value *result) {
    BEGIN_SCRIPT(result);
    return addon_give(env, HELPER("bufferOver", allocate(env, length, original, data)), result);
}

NAPI_CALL napi_create_external_buffer(napi_env env, size_t length, void *data, napi_finalize finalize, void *hint,
                                      napi_value *result) {
    BEGIN_SCRIPT(result);
    return addon_give(env, HELPER("bufferOver", borrow(env, data, length, finalize, hint)), result);
}

static bool fits(napi_env env, js_value buffer, size_t offset, size_t count, size_t element_size) {
    size_t size = byte_length(env, buffer, NULL);
    return offset <= size && count <= (size - offset) / element_size;
}

static napi_status refuse_range(napi_env env, const char *code, const char *message, napi_status status) {
    js_value error =
        HELPER("createError", js_number(env->js, JS_RANGE_ERROR), js_text(env->js, message), js_text(env->js, code));
    js_throw(env->js, error);
    return addon_fail(env, status);
}

NAPI_CALL node_api_create_buffer_from_arraybuffer(napi_env env, napi_value buffer, size_t offset, size_t length,
                                                  napi_value *result) {
    BEGIN_SCRIPT(buffer && result && addon_test(env, "isArrayBuffer", buffer));
    if (!fits(env, buffer, offset, length, 1))
        return refuse_range(env, "ERR_OUT_OF_RANGE", "The byte offset + length is out of range", napi_pending_exception);
    return addon_give(env, HELPER("bufferOver", buffer, addon_number(env, offset), addon_number(env, length)), result);
}

static napi_status create_view(napi_env env, const char *class, js_value buffer, size_t offset, size_t count,
                               napi_value *result) {
    return addon_give(
        env, HELPER("createView", js_text(env->js, class), buffer, addon_number(env, offset), addon_number(env, count)),
        result);
}

NAPI_CALL napi_create_typedarray(napi_env env, unsigned kind, size_t count, napi_value buffer, size_t offset,
                                 napi_value *result) {
    BEGIN_SCRIPT(buffer && result && kind < COUNT_OF(typed_arrays) && is_any_buffer(env, buffer));
    size_t size = typed_arrays[kind].element_size;
    if (offset % size != 0) {
        const char *message =
            arena_printf(js_scratch(env->js), "start offset of %s should be a multiple of %zu", typed_arrays[kind].name, size);
        return refuse_range(env, "ERR_NAPI_INVALID_TYPEDARRAY_ALIGNMENT", message, napi_generic_failure);
    }
    if (!fits(env, buffer, offset, count, size))
        return refuse_range(env, "ERR_NAPI_INVALID_TYPEDARRAY_LENGTH", "Invalid typed array length", napi_generic_failure);
    return create_view(env, typed_arrays[kind].name, buffer, offset, count, result);
}

NAPI_CALL napi_create_dataview(napi_env env, size_t length, napi_value buffer, size_t offset, napi_value *result) {
    BEGIN_SCRIPT(buffer && result && is_any_buffer(env, buffer));
    if (fits(env, buffer, offset, length, 1)) return create_view(env, "DataView", buffer, offset, length, result);
    return refuse_range(env, "ERR_NAPI_INVALID_DATAVIEW_ARGS",
                        "byte_offset + byte_length should be less than or equal to the size in bytes of the array passed in",
                        napi_pending_exception);
}

/* Each result is optional. */
static napi_status describe_view(napi_env env, js_value view, size_t element_size, size_t *count, void **data,
                                 napi_value *buffer, size_t *offset) {
    size_t start;
    js_value memory = js_buffer_of_view(env->js, view, &start);
    size_t length = byte_length(env, view, data);
    if (count) *count = length / element_size;
    if (offset) *offset = start;
    return addon_give(env, memory, buffer);
}

NAPI_CALL napi_get_buffer_info(napi_env env, napi_value view, void **data, size_t *length) {
    BEGIN(view && is_view(env, view));
    return describe_view(env, view, 1, length, data, NULL, NULL);
}

NAPI_CALL napi_get_typedarray_info(napi_env env, napi_value view, int *kind, size_t *count, void **data, napi_value *buffer,
                                   size_t *offset) {
    BEGIN(view);
    int found = typed_array_kind(env, view);
    REQUIRE(found >= 0, napi_invalid_arg);
    if (kind) *kind = found;
    return describe_view(env, view, typed_arrays[found].element_size, count, data, buffer, offset);
}

NAPI_CALL napi_get_dataview_info(napi_env env, napi_value view, size_t *length, void **data, napi_value *buffer,
                                 size_t *offset) {
    BEGIN(view && is_view(env, view) && typed_array_kind(env, view) < 0);
    return describe_view(env, view, 1, length, data, buffer, offset);
}
