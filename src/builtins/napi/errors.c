/* Statuses, errors and the pending exception. */
#include <stdio.h>
#include <stdlib.h>

#include "builtins/napi/addon.h"

NAPI_CALL napi_get_last_error_info(napi_env env, const napi_extended_error_info **result) {
    static const char *const messages[] = {
        [napi_invalid_arg] = "Invalid argument",
        [napi_object_expected] = "An object was expected",
        [napi_string_expected] = "A string was expected",
        [napi_name_expected] = "A string or symbol was expected",
        [napi_function_expected] = "A function was expected",
        [napi_number_expected] = "A number was expected",
        [napi_boolean_expected] = "A boolean was expected",
        [napi_array_expected] = "An array was expected",
        [napi_generic_failure] = "Unknown failure",
        [napi_pending_exception] = "An exception is pending",
        [napi_cancelled] = "The async work item was cancelled",
        [napi_escape_called_twice] = "napi_escape_handle already called on scope",
        [napi_handle_scope_mismatch] = "Invalid handle scope usage",
        [napi_callback_scope_mismatch] = "Invalid callback scope usage",
        [napi_queue_full] = "Thread-safe function queue is full",
        [napi_closing] = "Thread-safe function handle is closing",
        [napi_bigint_expected] = "A bigint was expected",
        [napi_date_expected] = "A date was expected",
        [napi_arraybuffer_expected] = "An arraybuffer was expected",
        [napi_detachable_arraybuffer_expected] = "A detachable arraybuffer was expected",
        [napi_cannot_run_js] = "Cannot run JavaScript",
    };
    BEGIN(result);
    env->last_error.message = messages[env->last_error.status];
    *result = &env->last_error;
    return napi_ok;
}

NAPI_CALL napi_throw(napi_env env, napi_value error) {
    BEGIN_SCRIPT(error);
    js_ref_set(env->js, &env->exception, error);
    return addon_ok(env);
}

static js_value make_error(napi_env env, js_error_kind kind, js_value code, js_value message) {
    return HELPER("createError", js_number(env->js, kind), message, code ? code : js_undefined(env->js));
}

static napi_status create_error(napi_env env, js_error_kind kind, napi_value code, napi_value message, napi_value *result) {
    BEGIN(message && result);
    REQUIRE(addon_is(env, message, JS_STRING) && (!code || addon_is(env, code, JS_STRING)), napi_string_expected);
    return addon_give(env, make_error(env, kind, code, message), result);
}

static napi_status throw_error(napi_env env, js_error_kind kind, const char *code, const char *message) {
    BEGIN_SCRIPT(message);
    js_throw(env->js, make_error(env, kind, code ? js_text(env->js, code) : NULL, js_text(env->js, message)));
    return addon_fail(env, napi_ok);
}

#define ERROR_CALLS(prefix, name, kind) \
    NAPI_CALL prefix##_create_##name(napi_env env, napi_value code, napi_value message, napi_value *result) { \
        return create_error(env, kind, code, message, result); \
    } \
    NAPI_CALL prefix##_throw_##name(napi_env env, const char *code, const char *message) { \
        return throw_error(env, kind, code, message); \
    }

ERROR_CALLS(napi, error, JS_ERROR)
ERROR_CALLS(napi, type_error, JS_TYPE_ERROR)
ERROR_CALLS(napi, range_error, JS_RANGE_ERROR)
ERROR_CALLS(node_api, syntax_error, JS_SYNTAX_ERROR)

NAPI_CALL napi_is_error(napi_env env, napi_value value, bool *result) {
    BEGIN(value && result);
    return addon_give_truth(env, HELPER("isError", value), result);
}

NAPI_CALL napi_is_exception_pending(napi_env env, bool *result) {
    BEGIN(result);
    *result = env->exception.value;
    return addon_ok(env);
}

NAPI_CALL napi_get_and_clear_last_exception(napi_env env, napi_value *result) {
    BEGIN(result);
    addon_give(env, env->exception.value ? env->exception.value : js_undefined(env->js), result);
    js_ref_drop(env->js, &env->exception);
    return napi_ok;
}

NAPI_CALL napi_fatal_exception(napi_env env, napi_value error) {
    BEGIN_SCRIPT(error);
    return addon_give(env, HELPER("reportUncaught", error), NULL);
}

static int printed_length(const char *text, size_t length) {
    return !text ? 0 : (int)(length == NAPI_AUTO_LENGTH ? strlen(text) : length);
}

NAPI_EXPORT _Noreturn void napi_fatal_error(const char *place, size_t place_length, const char *message,
                                            size_t message_length) {
    fprintf(stderr, "FATAL ERROR: %.*s %.*s\n", printed_length(place, place_length), place ? place : "",
            printed_length(message, message_length), message ? message : "");
    abort();
}
