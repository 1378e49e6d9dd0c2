/* What addons attach to objects: a wrapped pointer, a type tag and finalizers. It lives in a private field of the object. */
#include "base/memory.h"
#include "builtins/napi/addon.h"

typedef struct {
    void *pointer;
    bool is_wrapped, is_tagged;
    napi_type_tag tag;
    addon_finalizer *finalizers, *wrap_finalizer;
} attachment;

static void on_collected(void *pointer) {
    attachment *a = pointer;
    while (a->finalizers) {
        addon_finalizer *finalizer = a->finalizers;
        a->finalizers = finalizer->next;
        addon_finalizer_release(finalizer);
    }
    free(a);
}

static const js_native_type attachment_type = {"attachment", on_collected}, external_type = {"external", on_collected};

static attachment *attachment_of(napi_env env, js_value object) {
    const addon_frame *frame = env->host->frame;
    if (frame && frame->receiver == object && frame->receiver_attachment) return frame->receiver_attachment;
    js_value address = HELPER("attachmentOf", object);
    if (!address) js_catch(env->js);
    return address ? addon_held(env->js, address) : NULL;
}

/* NULL after throwing. */
static attachment *attach(napi_env env, js_value object) {
    attachment *a = attachment_of(env, object);
    if (a) return a;
    a = MEMORY_NEW(attachment);
    return HELPER("attach", object, addon_hold(env, &attachment_type, a)) ? a : NULL;
}

static addon_finalizer *add_finalizer(napi_env env, attachment *a, napi_finalize finalize, void *data, void *hint) {
    addon_finalizer *finalizer = addon_finalizer_new(env, finalize, data, hint);
    finalizer->next = a->finalizers;
    return a->finalizers = finalizer;
}

NAPI_CALL napi_wrap(napi_env env, napi_value object, void *pointer, napi_finalize finalize, void *hint,
                    addon_reference **result) {
    BEGIN_SCRIPT(object && addon_is(env, object, JS_OBJECT) && (finalize || !result));
    attachment *a = attach(env, object);
    if (!a) return addon_fail(env, napi_pending_exception);
    REQUIRE(!a->is_wrapped, napi_invalid_arg);
    a->is_wrapped = true;
    a->pointer = pointer;
    a->wrap_finalizer = finalize ? add_finalizer(env, a, finalize, pointer, hint) : NULL;
    if (result) *result = addon_reference_new(env, object, 0, a->wrap_finalizer);
    return addon_ok(env);
}

NAPI_CALL napi_unwrap(napi_env env, napi_value object, void **result) {
    BEGIN_SCRIPT(object && result && addon_is(env, object, JS_OBJECT));
    const attachment *a = attachment_of(env, object);
    REQUIRE(a && a->is_wrapped, napi_invalid_arg);
    *result = a->pointer;
    return addon_ok(env);
}

NAPI_CALL napi_remove_wrap(napi_env env, napi_value object, void **result) {
    BEGIN_SCRIPT(object && addon_is(env, object, JS_OBJECT));
    attachment *a = attachment_of(env, object);
    REQUIRE(a && a->is_wrapped, napi_invalid_arg);
    if (result) *result = a->pointer;
    a->is_wrapped = false;
    if (a->wrap_finalizer) a->wrap_finalizer->finalize = NULL;
    return addon_ok(env);
}

NAPI_CALL napi_add_finalizer(napi_env env, napi_value object, void *data, napi_finalize finalize, void *hint,
                             addon_reference **result) {
    BEGIN(object && addon_is(env, object, JS_OBJECT) && finalize);
    attachment *a = attach(env, object);
    if (!a) return addon_fail(env, napi_pending_exception);
    addon_finalizer *finalizer = add_finalizer(env, a, finalize, data, hint);
    if (result) *result = addon_reference_new(env, object, 0, finalizer);
    return addon_ok(env);
}

NAPI_CALL napi_type_tag_object(napi_env env, napi_value object, const napi_type_tag *tag) {
    BEGIN_SCRIPT(object && tag);
    REQUIRE(addon_is(env, object, JS_OBJECT), napi_object_expected);
    attachment *a = attach(env, object);
    if (!a) return addon_fail(env, napi_pending_exception);
    REQUIRE(!a->is_tagged, napi_invalid_arg);
    a->is_tagged = true;
    a->tag = *tag;
    return addon_ok(env);
}

NAPI_CALL napi_check_object_type_tag(napi_env env, napi_value object, const napi_type_tag *tag, bool *result) {
    BEGIN_SCRIPT(object && tag && result);
    if (!(object = js_to_object(env->js, object))) return addon_fail(env, napi_object_expected);
    const attachment *a = attachment_of(env, object);
    *result = a && a->is_tagged && a->tag.lower == tag->lower && a->tag.upper == tag->upper;
    return addon_ok(env);
}

NAPI_CALL napi_create_external(napi_env env, void *pointer, napi_finalize finalize, void *hint, napi_value *result) {
    BEGIN_SCRIPT(result);
    attachment *a = MEMORY_NEW(attachment);
    a->pointer = pointer;
    if (finalize) add_finalizer(env, a, finalize, pointer, hint);
    return addon_give(env, js_native(env->js, &external_type, a), result);
}

bool addon_is_external(napi_env env, js_value value) {
    return js_native_pointer(env->js, value, &external_type);
}

NAPI_CALL napi_get_value_external(napi_env env, napi_value value, void **result) {
    BEGIN(value && result);
    const attachment *a = js_native_pointer(env->js, value, &external_type);
    REQUIRE(a, napi_invalid_arg);
    *result = a->pointer;
    return addon_ok(env);
}
