/* Functions and classes of an addon, and its calls into JS. */
#include <limits.h>

#include "base/memory.h"
#include "builtins/napi/addon.h"

typedef struct {
    napi_env env;
    napi_callback call;
    void *data;
} addon_function;

/* The arguments of addon_invoke, as functions.js passes them. Too many to pass come as an array, in place of the first. */
enum { CALL_FUNCTION, CALL_RECEIVER, CALL_NEW_TARGET, CALL_COUNT, CALL_ATTACHMENT, CALL_FIRST_ARGUMENT };

struct addon_call {
    const addon_function *function;
    const js_arg *arg;
};

static const js_native_type function_type = {"addon function", free};

js_value addon_invoke(js_env *js, const js_arg *arg) {
    struct addon_call call = {addon_held(js, arg[CALL_FUNCTION].value), arg};
    napi_env env = call.function->env;
    addon_frame frame;
    addon_frame_open(env->host, &frame);
    frame.receiver = arg[CALL_RECEIVER].value;
    frame.receiver_attachment = addon_held(js, arg[CALL_ATTACHMENT].value);
    addon_ok(env);
    return addon_frame_close(env, &frame, call.function->call(env, &call));
}

NAPI_CALL napi_get_cb_info(napi_env env, napi_callback_info call, size_t *count, napi_value *arguments, napi_value *receiver,
                           void **data) {
    BEGIN(call && (count || !arguments));
    size_t given = (size_t)call->arg[CALL_COUNT].integer;
    for (size_t i = 0; arguments && i < *count; i++) {
        if (i >= given) arguments[i] = js_undefined(env->js);
        else if (given <= INVOKE_DIRECT_ARGUMENTS) arguments[i] = call->arg[CALL_FIRST_ARGUMENT + i].value;
        else arguments[i] = js_get_index(env->js, call->arg[CALL_FIRST_ARGUMENT].value, (uint32_t)i);
    }
    if (count) *count = given;
    if (receiver) *receiver = call->arg[CALL_RECEIVER].value;
    if (data) *data = call->function->data;
    return addon_ok(env);
}

NAPI_CALL napi_get_new_target(napi_env env, napi_callback_info call, napi_value *result) {
    BEGIN(call && result);
    js_value target = call->arg[CALL_NEW_TARGET].value;
    *result = target == js_undefined(env->js) ? NULL : target;
    return addon_ok(env);
}

/* Undefined if there is no `call`. */
static js_value native_function(napi_env env, napi_callback call, void *data) {
    if (!call) return js_undefined(env->js);
    addon_function *function = memory_allocate(sizeof *function);
    *function = (addon_function){env, call, data};
    return addon_hold(env, &function_type, function);
}

NAPI_CALL napi_create_function(napi_env env, const char *name, size_t length, napi_callback call, void *data,
                               napi_value *result) {
    BEGIN_SCRIPT(result && call && (!name || length == NAPI_AUTO_LENGTH || length <= INT_MAX));
    return addon_give(
        env, HELPER("createFunction", native_function(env, call, data), addon_string(env, name ? name : "", name ? length : 0)),
        result);
}

/* `owner` is the class whose instances alone may be a method's receiver, or undefined. */
static napi_status define_property(napi_env env, js_value object, const napi_property_descriptor *property, js_value owner) {
    js_env *js = env->js;
    js_value key = property->utf8name ? js_text(js, property->utf8name) : property->name;
    REQUIRE(key && (addon_is(env, key, JS_STRING) || addon_is(env, key, JS_SYMBOL)), napi_name_expected);
    js_value defined =
        HELPER("defineProperty", object, key, js_number(js, property->attributes), owner,
               property->value ? property->value : js_undefined(js), native_function(env, property->method, property->data),
               native_function(env, property->getter, property->data), native_function(env, property->setter, property->data));
    if (defined) REQUIRE(js_is_truthy(js, defined), napi_invalid_arg);
    return addon_give(env, defined, NULL);
}

NAPI_CALL napi_define_properties(napi_env env, napi_value object, size_t count, const napi_property_descriptor *properties) {
    BEGIN_SCRIPT(object && (properties || count == 0));
    if (!(object = js_to_object(env->js, object))) return addon_fail(env, napi_object_expected);
    napi_status status = addon_ok(env);
    for (size_t i = 0; i < count && status == napi_ok; i++)
        status = define_property(env, object, &properties[i], js_undefined(env->js));
    return status;
}

NAPI_CALL napi_define_class(napi_env env, const char *name, size_t length, napi_callback construct, void *data, size_t count,
                            const napi_property_descriptor *properties, napi_value *result) {
    BEGIN_SCRIPT(result && construct && (properties || count == 0) && name &&
                 (length == NAPI_AUTO_LENGTH || length <= INT_MAX));
    js_value class = HELPER("createClass", native_function(env, construct, data), addon_string(env, name, length));
    js_value prototype = js_get(env->js, class, "prototype");
    napi_status status = addon_give(env, prototype ? class : NULL, result);
    for (size_t i = 0; i < count && status == napi_ok; i++) {
        bool is_static = properties[i].attributes & napi_static;
        status = define_property(env, is_static ? class : prototype, &properties[i], is_static ? js_undefined(env->js) : class);
    }
    return status;
}

static bool is_callable(napi_env env, js_value function, size_t count, const js_value *arguments) {
    for (size_t i = 0; i < count; i++)
        if (!arguments || !arguments[i]) return false;
    return function && js_is_function(env->js, function);
}

NAPI_CALL napi_call_function(napi_env env, napi_value receiver, napi_value function, size_t count, const napi_value *arguments,
                             napi_value *result) {
    BEGIN_SCRIPT(receiver && is_callable(env, function, count, arguments));
    return addon_give(env, js_call_on(env->js, function, receiver, count, arguments), result);
}

NAPI_CALL napi_new_instance(napi_env env, napi_value class, size_t count, const napi_value *arguments, napi_value *result) {
    BEGIN_SCRIPT(result && is_callable(env, class, count, arguments));
    return addon_give(env, js_construct(env->js, class, count, arguments), result);
}

NAPI_CALL napi_instanceof(napi_env env, napi_value object, napi_value class, bool *result) {
    BEGIN_SCRIPT(object && class && result);
    *result = false;
    if (js_is_function(env->js, class)) return addon_give_truth(env, HELPER("isInstance", object, class), result);
    js_throw_error(env->js, JS_TYPE_ERROR, "ERR_NAPI_CONS_FUNCTION", "Constructor must be a function");
    return addon_fail(env, napi_function_expected);
}

NAPI_CALL napi_run_script(napi_env env, napi_value script, napi_value *result) {
    BEGIN_SCRIPT(script && result);
    REQUIRE(addon_is(env, script, JS_STRING), napi_string_expected);
    bytes source;
    js_value value = js_utf8(env->js, script, &source) ? js_evaluate(env->js, source, "") : NULL;
    return value ? addon_give(env, value, result) : addon_fail(env, napi_generic_failure);
}
