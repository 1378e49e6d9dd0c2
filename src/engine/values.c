/* Primitives, objects, calls and references. */
#include <math.h>

#include "base/memory.h"
#include "engine/cells.h"

js_value js_undefined(js_env *env) {
    return env->undefined;
}

js_value js_null(js_env *env) {
    return JSValueMakeNull(env->context);
}

js_value js_boolean(js_env *env, bool value) {
    return JSValueMakeBoolean(env->context, value);
}

js_value js_number(js_env *env, double value) {
    return JSValueMakeNumber(env->context, value);
}

js_value js_bigint(js_env *env, int64_t value) {
    return JSBigIntCreateWithInt64(env->context, value, NULL);
}

js_value js_bigint_unsigned(js_env *env, uint64_t value) {
    return JSBigIntCreateWithUInt64(env->context, value, NULL);
}

js_type js_type_of(js_env *env, js_value value) {
    _Static_assert((int)JS_STRING == kJSTypeString && (int)JS_BIGINT == kJSTypeBigInt, "js_type mirrors JSType");
    return (js_type)JSValueGetType(env->context, value);
}

bool js_is_function(js_env *env, js_value value) {
    return JSValueIsObject(env->context, value) && JSObjectIsFunction(env->context, as_object(value));
}

bool js_is_array(js_env *env, js_value value) {
    return JSValueIsArray(env->context, value);
}

bool js_is_same(js_env *env, js_value a, js_value b) {
    return JSValueIsStrictEqual(env->context, a, b);
}

bool js_is_truthy(js_env *env, js_value value) {
    /* The API takes the engine's lock, which the commonest values need not pay for. */
    if (value == env->undefined || value == js_boolean(env, false)) return false;
    return value == js_boolean(env, true) || JSValueToBoolean(env->context, value);
}

double js_number_value(js_env *env, js_value value) {
    if (env->routes.cells) return cell_is_number(value) ? cell_number(value) : NAN;
    return JSValueIsNumber(env->context, value) ? JSValueToNumber(env->context, value, NULL) : NAN;
}

uint64_t js_bigint_value(js_env *env, js_value value) {
    return JSValueIsBigInt(env->context, value) ? JSValueToUInt64(env->context, value, NULL) : 0;
}

JSStringRef js_key(js_env *env, const char *name) {
    JSStringRef key = g_hash_table_lookup(env->keys, name);
    if (!key) g_hash_table_insert(env->keys, memory_copy_text(name), key = JSStringCreateWithUTF8CString(name));
    return key;
}

js_value js_global(js_env *env) {
    return JSContextGetGlobalObject(env->context);
}

js_value js_object(js_env *env) {
    return JSObjectMake(env->context, NULL, NULL);
}

static bool all_made(size_t count, const js_value *values) {
    for (size_t i = 0; i < count; i++)
        if (!values[i]) return false;
    return true;
}

js_value js_array(js_env *env, size_t count, const js_value *items) {
    if (!all_made(count, items)) return NULL;
    JSValueRef exception = NULL;
    JSObjectRef array = JSObjectMakeArray(env->context, count, items, &exception);
    return js_outcome(env, array, exception);
}

static bool expect_object(js_env *env, js_value value) {
    return value && (JSValueIsObject(env->context, value) || js_throw_arg_type(env, "value", "object", value));
}

js_value js_get(js_env *env, js_value object, const char *name) {
    if (!expect_object(env, object)) return NULL;
    JSValueRef exception = NULL;
    JSValueRef value = JSObjectGetProperty(env->context, as_object(object), js_key(env, name), &exception);
    return js_outcome(env, value, exception);
}

js_value js_get_index(js_env *env, js_value object, uint32_t index) {
    if (!expect_object(env, object)) return NULL;
    JSValueRef exception = NULL;
    JSValueRef value = JSObjectGetPropertyAtIndex(env->context, as_object(object), index, &exception);
    return js_outcome(env, value, exception);
}

bool js_set(js_env *env, js_value object, const char *name, js_value value) {
    if (!value || !expect_object(env, object)) return false;
    JSValueRef exception = NULL;
    JSObjectSetProperty(env->context, as_object(object), js_key(env, name), value, kJSPropertyAttributeNone, &exception);
    return js_outcome(env, value, exception);
}

bool js_set_index(js_env *env, js_value object, uint32_t index, js_value value) {
    if (!value || !expect_object(env, object)) return false;
    JSValueRef exception = NULL;
    JSObjectSetPropertyAtIndex(env->context, as_object(object), index, value, &exception);
    return js_outcome(env, value, exception);
}

js_value js_call(js_env *env, js_value function, size_t count, const js_value *arguments) {
    if (!expect_object(env, function) || !all_made(count, arguments)) return NULL;
    JSValueRef exception = NULL;
    JSValueRef result = JSObjectCallAsFunction(env->context, as_object(function), NULL, count, arguments, &exception);
    if (UNLIKELY(!result && !exception)) return js_throw_arg_type(env, "callback", "function", function);
    return js_outcome(env, result, exception);
}

void js_ref_set(js_env *env, js_ref *ref, js_value value) {
    if (value == ref->value) return;
    if (value && value != env->undefined) JSValueProtect(env->context, value);
    if (ref->value && ref->value != env->undefined) JSValueUnprotect(env->context, ref->value);
    ref->value = value;
}

void js_ref_drop(js_env *env, js_ref *ref) {
    js_ref_set(env, ref, NULL);
}
