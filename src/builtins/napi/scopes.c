/* Handle scopes: what keeps the values that an addon was given alive. */
#include "base/memory.h"
#include "builtins/napi/addon.h"

typedef struct {
    addon_frame *frame;
    size_t count, spilled_before;
    js_ref escaped;
} handle_scope;

static void keep(addon_host *host, js_value value) {
    addon_frame *frame = host->frame;
    if (LIKELY(frame && frame->count < FRAME_VALUES)) {
        frame->values[frame->count++] = value;
        return;
    }
    js_ref ref = {0};
    js_ref_set(host->rt->env, &ref, value);
    buf_append(&host->spilled, bytes_at(&ref, sizeof ref));
}

void addon_release_spilled(addon_host *host, size_t kept) {
    while (host->spilled.length > kept) {
        host->spilled.length -= sizeof(js_ref);
        js_ref_drop(host->rt->env, (js_ref *)(void *)(host->spilled.data + host->spilled.length));
    }
}

napi_status addon_fail(napi_env env, napi_status status) {
    js_value error = js_catch(env->js);
    if (error) js_ref_set(env->js, &env->exception, error);
    return addon_status(env, status);
}

napi_status addon_give(napi_env env, js_value value, napi_value *result) {
    if (UNLIKELY(!value)) return addon_fail(env, napi_pending_exception);
    if (result) keep(env->host, *result = value);
    return addon_ok(env);
}

napi_status addon_give_truth(napi_env env, js_value value, bool *result) {
    if (value && result) *result = js_is_truthy(env->js, value);
    return addon_give(env, value, NULL);
}

void addon_frame_open(addon_host *host, addon_frame *frame) {
    /* Cleared, since what an earlier call left on the stack would stay alive. */
    *frame = (addon_frame){host->frame, 0, host->spilled.length};
    host->frame = frame;
}

js_value addon_frame_close(napi_env env, addon_frame *frame, js_value result) {
    env->host->frame = frame->outer;
    addon_release_spilled(env->host, frame->spilled_before);
    if (LIKELY(!env->exception.value)) return result ? result : js_undefined(env->js);
    js_throw(env->js, env->exception.value);
    js_ref_drop(env->js, &env->exception);
    return NULL;
}

NAPI_CALL napi_open_handle_scope(napi_env env, handle_scope **result) {
    BEGIN(result);
    addon_frame *frame = env->host->frame;
    *result = memory_allocate(sizeof **result);
    **result = (handle_scope){frame, frame ? frame->count : 0, env->host->spilled.length};
    env->handle_scopes++;
    return addon_ok(env);
}

NAPI_CALL napi_close_handle_scope(napi_env env, handle_scope *scope) {
    BEGIN(scope);
    addon_frame *frame = env->host->frame;
    REQUIRE(env->handle_scopes > 0 && scope->frame == frame, napi_handle_scope_mismatch);
    env->handle_scopes--;
    while (frame && frame->count > scope->count) frame->values[--frame->count] = NULL;
    addon_release_spilled(env->host, scope->spilled_before);
    if (scope->escaped.value) keep(env->host, scope->escaped.value);
    js_ref_drop(env->js, &scope->escaped);
    free(scope);
    return addon_ok(env);
}

NAPI_CALL napi_open_escapable_handle_scope(napi_env env, handle_scope **result) {
    return napi_open_handle_scope(env, result);
}

NAPI_CALL napi_close_escapable_handle_scope(napi_env env, handle_scope *scope) {
    return napi_close_handle_scope(env, scope);
}

NAPI_CALL napi_escape_handle(napi_env env, handle_scope *scope, napi_value value, napi_value *result) {
    BEGIN(scope && value && result);
    REQUIRE(!scope->escaped.value, napi_escape_called_twice);
    js_ref_set(env->js, &scope->escaped, *result = value);
    return addon_ok(env);
}
