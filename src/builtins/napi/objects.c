/* Objects and their properties, arrays, dates and promises. */
#include "builtins/napi/addon.h"

/* A primitive stands for its wrapper. Undefined and null throw. */
#define BEGIN_OBJECT(given) \
    BEGIN_SCRIPT(object && (given)); \
    if (!addon_is(env, object, JS_OBJECT) && !(object = js_to_object(env->js, object))) \
    return addon_fail(env, napi_object_expected)

static bool is_name(napi_env env, js_value key) {
    return addon_is(env, key, JS_STRING) || addon_is(env, key, JS_SYMBOL);
}

NAPI_CALL napi_create_object(napi_env env, napi_value *result) {
    BEGIN(result);
    return addon_give(env, js_object(env->js), result);
}

NAPI_CALL node_api_create_object_with_properties(napi_env env, napi_value prototype, const napi_value *keys,
                                                 const napi_value *values, size_t count, napi_value *result) {
    BEGIN(result && (count == 0 || (keys && values)));
    for (size_t i = 0; i < count; i++) REQUIRE(keys[i] && values[i] && is_name(env, keys[i]), napi_name_expected);
    js_env *js = env->js;
    return addon_give(
        env, HELPER("objectWith", prototype ? prototype : js_null(js), js_array(js, count, keys), js_array(js, count, values)),
        result);
}

NAPI_CALL napi_get_prototype(napi_env env, napi_value object, napi_value *result) {
    BEGIN_OBJECT(result);
    return addon_give(env, HELPER("getPrototypeOf", object), result);
}

NAPI_CALL node_api_set_prototype(napi_env env, napi_value object, napi_value prototype) {
    BEGIN_OBJECT(prototype);
    return addon_give(env, HELPER("setPrototypeOf", object, prototype), NULL);
}

NAPI_CALL napi_object_freeze(napi_env env, napi_value object) {
    BEGIN_OBJECT(true);
    return addon_give(env, HELPER("freeze", object), NULL);
}

NAPI_CALL napi_object_seal(napi_env env, napi_value object) {
    BEGIN_OBJECT(true);
    return addon_give(env, HELPER("seal", object), NULL);
}

NAPI_CALL napi_get_all_property_names(napi_env env, napi_value object, unsigned own_only, unsigned filter, unsigned as_strings,
                                      napi_value *result) {
    BEGIN_OBJECT(result && own_only <= 1 && as_strings <= 1);
    return addon_give(
        env, HELPER("keysOf", object, addon_number(env, own_only), addon_number(env, filter), addon_number(env, as_strings)),
        result);
}

NAPI_CALL napi_get_property_names(napi_env env, napi_value object, napi_value *result) {
    enum { ENUMERABLE_STRINGS = 2 | 16 };
    return napi_get_all_property_names(env, object, false, ENUMERABLE_STRINGS, true, result);
}

NAPI_CALL napi_get_property(napi_env env, napi_value object, napi_value key, napi_value *result) {
    BEGIN_OBJECT(key && result);
    return addon_give(env, js_get_key(env->js, object, key), result);
}

NAPI_CALL napi_set_property(napi_env env, napi_value object, napi_value key, napi_value value) {
    BEGIN_OBJECT(key && value);
    return addon_give(env, js_set_key(env->js, object, key, value), NULL);
}

NAPI_CALL napi_has_property(napi_env env, napi_value object, napi_value key, bool *result) {
    BEGIN_OBJECT(key && result);
    return addon_give_truth(env, js_has_key(env->js, object, key), result);
}

NAPI_CALL napi_has_own_property(napi_env env, napi_value object, napi_value key, bool *result) {
    BEGIN_OBJECT(key && result);
    REQUIRE(is_name(env, key), napi_name_expected);
    return addon_give_truth(env, HELPER("hasOwn", object, key), result);
}

NAPI_CALL napi_delete_property(napi_env env, napi_value object, napi_value key, bool *result) {
    BEGIN_OBJECT(key);
    return addon_give_truth(env, HELPER("deleteProperty", object, key), result);
}

/* These two give NULL for a missing argument, which the caller then reports. */

static js_value named_key(napi_env env, const char *name) {
    return env && name ? js_text(env->js, name) : NULL;
}

static js_value index_key(napi_env env, uint32_t index) {
    return env ? addon_number(env, index) : NULL;
}

NAPI_CALL napi_get_named_property(napi_env env, napi_value object, const char *name, napi_value *result) {
    return napi_get_property(env, object, named_key(env, name), result);
}

NAPI_CALL napi_set_named_property(napi_env env, napi_value object, const char *name, napi_value value) {
    return napi_set_property(env, object, named_key(env, name), value);
}

NAPI_CALL napi_has_named_property(napi_env env, napi_value object, const char *name, bool *result) {
    return napi_has_property(env, object, named_key(env, name), result);
}

NAPI_CALL napi_get_element(napi_env env, napi_value object, uint32_t index, napi_value *result) {
    BEGIN_OBJECT(result);
    return addon_give(env, js_get_index(env->js, object, index), result);
}

NAPI_CALL napi_set_element(napi_env env, napi_value object, uint32_t index, napi_value value) {
    BEGIN_OBJECT(value);
    return addon_give(env, js_set_index(env->js, object, index, value) ? value : NULL, NULL);
}

NAPI_CALL napi_has_element(napi_env env, napi_value object, uint32_t index, bool *result) {
    return napi_has_property(env, object, index_key(env, index), result);
}

NAPI_CALL napi_delete_element(napi_env env, napi_value object, uint32_t index, bool *result) {
    return napi_delete_property(env, object, index_key(env, index), result);
}

NAPI_CALL napi_create_array(napi_env env, napi_value *result) {
    BEGIN(result);
    return addon_give(env, js_array(env->js, 0, NULL), result);
}

NAPI_CALL napi_create_array_with_length(napi_env env, size_t length, napi_value *result) {
    BEGIN(result);
    return addon_give(env, HELPER("Array", addon_number(env, length <= INT32_MAX ? length : 0)), result);
}

NAPI_CALL napi_is_array(napi_env env, napi_value value, bool *result) {
    BEGIN(value && result);
    *result = js_is_array(env->js, value);
    return addon_ok(env);
}

NAPI_CALL napi_get_array_length(napi_env env, napi_value value, uint32_t *result) {
    BEGIN_SCRIPT(value && result);
    REQUIRE(js_is_array(env->js, value), napi_array_expected);
    js_value length = js_get(env->js, value, "length");
    if (length) *result = (uint32_t)js_number_value(env->js, length);
    return addon_give(env, length, NULL);
}

NAPI_CALL napi_create_date(napi_env env, double time, napi_value *result) {
    BEGIN_SCRIPT(result);
    return addon_give(env, HELPER("dateAt", js_number(env->js, time)), result);
}

NAPI_CALL napi_is_date(napi_env env, napi_value value, bool *result) {
    BEGIN(value && result);
    *result = js_is_date(env->js, value);
    return addon_ok(env);
}

NAPI_CALL napi_get_date_value(napi_env env, napi_value value, double *result) {
    BEGIN_SCRIPT(value && result);
    REQUIRE(js_is_date(env->js, value), napi_date_expected);
    js_value time = HELPER("timeOf", value);
    if (time) *result = js_number_value(env->js, time);
    return addon_give(env, time, NULL);
}

NAPI_CALL napi_is_promise(napi_env env, napi_value value, bool *result) {
    BEGIN(value && result);
    return addon_give_truth(env, HELPER("isPromise", value), result);
}
