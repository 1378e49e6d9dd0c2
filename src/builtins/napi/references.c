/* References that outlast a handle scope: strong while their count is above zero, and weak at zero. */
#include "base/memory.h"
#include "builtins/napi/addon.h"

struct addon_reference {
    list link;
    uint32_t count;
    js_ref strong;
    js_weak weak; /* for an object */
    addon_finalizer *finalizer;
    js_env *js;
};

static js_value value_of(const addon_reference *reference) {
    return reference->strong.value || !reference->weak ? reference->strong.value : js_weak_get(reference->weak);
}

/* The engine has no weak hold on a symbol, so one stays. Any other primitive is let go at once. */
static void weaken(addon_reference *reference) {
    js_value value = reference->strong.value;
    js_type type = value ? js_type_of(reference->js, value) : JS_UNDEFINED;
    if (type == JS_OBJECT && !reference->weak) reference->weak = js_weak_new(reference->js, value);
    if (type != JS_SYMBOL) js_ref_drop(reference->js, &reference->strong);
}

static void clear(addon_reference *reference) {
    js_ref_drop(reference->js, &reference->strong);
    if (reference->weak) js_weak_free(reference->js, reference->weak);
    reference->weak = NULL;
}

addon_reference *addon_reference_new(napi_env env, js_value value, uint32_t count, addon_finalizer *finalizer) {
    addon_reference *reference = memory_allocate(sizeof *reference);
    *reference = (addon_reference){.count = count, .finalizer = finalizer, .js = env->js};
    list_append(&env->host->references, &reference->link);
    js_ref_set(env->js, &reference->strong, value);
    if (count == 0) weaken(reference);
    if (finalizer) finalizer->reference = reference;
    return reference;
}

void addon_reference_expire(addon_reference *reference) {
    reference->finalizer = NULL;
    clear(reference);
}

static void delete_reference(addon_reference *reference) {
    if (reference->finalizer) {
        reference->finalizer->finalize = NULL;
        reference->finalizer->reference = NULL;
    }
    clear(reference);
    list_remove(&reference->link);
    free(reference);
}

void addon_free_references(addon_host *host) {
    for (list *link; (link = list_shift(&host->references));) delete_reference(container_of(link, addon_reference, link));
}

NAPI_CALL napi_create_reference(napi_env env, napi_value value, uint32_t count, addon_reference **result) {
    BEGIN(value && result);
    REQUIRE(env->version >= NAPI_LATEST_VERSION || addon_is(env, value, JS_OBJECT) || addon_is(env, value, JS_SYMBOL),
            napi_invalid_arg);
    *result = addon_reference_new(env, value, count, NULL);
    return addon_ok(env);
}

NAPI_CALL napi_delete_reference(napi_env env, addon_reference *reference) {
    BEGIN(reference);
    delete_reference(reference);
    return addon_ok(env);
}

NAPI_CALL napi_reference_ref(napi_env env, addon_reference *reference, uint32_t *result) {
    BEGIN(reference);
    js_value value = value_of(reference);
    if (value && reference->count++ == 0) js_ref_set(env->js, &reference->strong, value);
    if (result) *result = reference->count;
    return addon_ok(env);
}

NAPI_CALL napi_reference_unref(napi_env env, addon_reference *reference, uint32_t *result) {
    BEGIN(reference);
    REQUIRE(reference->count > 0, napi_generic_failure);
    if (--reference->count == 0) weaken(reference);
    if (result) *result = reference->count;
    return addon_ok(env);
}

NAPI_CALL napi_get_reference_value(napi_env env, addon_reference *reference, napi_value *result) {
    BEGIN(reference && result);
    *result = value_of(reference);
    return *result ? addon_give(env, *result, result) : addon_ok(env);
}

/* A deferred is a reference to what Promise.withResolvers gave. */
NAPI_CALL napi_create_promise(napi_env env, addon_reference **deferred, napi_value *promise) {
    BEGIN_SCRIPT(deferred && promise);
    js_value resolvers = addon_call_helper(env, "withResolvers", 0, NULL);
    if (resolvers) *deferred = addon_reference_new(env, resolvers, 1, NULL);
    return addon_give(env, js_get(env->js, resolvers, "promise"), promise);
}

static napi_status settle(napi_env env, addon_reference *deferred, const char *how, napi_value value) {
    BEGIN_SCRIPT(deferred && value);
    js_value settler = js_get(env->js, value_of(deferred), how);
    delete_reference(deferred);
    return addon_give(env, js_call(env->js, settler, 1, &value), NULL);
}

NAPI_CALL napi_resolve_deferred(napi_env env, addon_reference *deferred, napi_value value) {
    return settle(env, deferred, "resolve", value);
}

NAPI_CALL napi_reject_deferred(napi_env env, addon_reference *deferred, napi_value reason) {
    return settle(env, deferred, "reject", reason);
}
