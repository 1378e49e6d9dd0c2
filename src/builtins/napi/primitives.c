/* Types, booleans, numbers, bigints and symbols. */
#include <limits.h>
#include <math.h>

#include "builtins/napi/addon.h"

NAPI_CALL napi_typeof(napi_env env, napi_value value, napi_valuetype *result) {
    static const napi_valuetype types[] = {
        [JS_UNDEFINED] = napi_undefined, [JS_NULL] = napi_null,     [JS_BOOLEAN] = napi_boolean, [JS_NUMBER] = napi_number,
        [JS_STRING] = napi_string,       [JS_OBJECT] = napi_object, [JS_SYMBOL] = napi_symbol,   [JS_BIGINT] = napi_bigint,
    };
    BEGIN(value && result);
    *result = types[js_type_of(env->js, value)];
    if (*result == napi_object && js_is_function(env->js, value)) *result = napi_function;
    else if (*result == napi_object && addon_is_external(env, value)) *result = napi_external;
    return addon_ok(env);
}

NAPI_CALL napi_strict_equals(napi_env env, napi_value a, napi_value b, bool *result) {
    BEGIN_SCRIPT(a && b && result);
    *result = js_is_same(env->js, a, b);
    return addon_ok(env);
}

/* For a value that the collector never frees. */
static napi_status give_immortal(napi_env env, js_value value, napi_value *result) {
    *result = value;
    return addon_ok(env);
}

NAPI_CALL napi_get_undefined(napi_env env, napi_value *result) {
    BEGIN(result);
    return give_immortal(env, js_undefined(env->js), result);
}

NAPI_CALL napi_get_null(napi_env env, napi_value *result) {
    BEGIN(result);
    return give_immortal(env, js_null(env->js), result);
}

NAPI_CALL napi_get_global(napi_env env, napi_value *result) {
    BEGIN(result);
    return give_immortal(env, js_global(env->js), result);
}

NAPI_CALL napi_get_boolean(napi_env env, bool value, napi_value *result) {
    BEGIN(result);
    return give_immortal(env, js_boolean(env->js, value), result);
}

NAPI_CALL napi_create_double(napi_env env, double value, napi_value *result) {
    BEGIN(result);
    return give_immortal(env, js_number(env->js, value), result);
}

NAPI_CALL napi_create_int32(napi_env env, int32_t value, napi_value *result) {
    return napi_create_double(env, value, result);
}

NAPI_CALL napi_create_uint32(napi_env env, uint32_t value, napi_value *result) {
    return napi_create_double(env, value, result);
}

NAPI_CALL napi_create_int64(napi_env env, int64_t value, napi_value *result) {
    return napi_create_double(env, (double)value, result);
}

NAPI_CALL napi_get_value_bool(napi_env env, napi_value value, bool *result) {
    BEGIN(value && result);
    REQUIRE(addon_is(env, value, JS_BOOLEAN), napi_boolean_expected);
    return addon_give_truth(env, value, result);
}

NAPI_CALL napi_get_value_double(napi_env env, napi_value value, double *result) {
    BEGIN(value && result);
    double number = js_number_value(env->js, value);
    REQUIRE(!isnan(number) || addon_is(env, value, JS_NUMBER), napi_number_expected);
    *result = number;
    return addon_ok(env);
}

NAPI_CALL napi_get_value_uint32(napi_env env, napi_value value, uint32_t *result) {
    double number;
    napi_status status = napi_get_value_double(env, value, result ? &number : NULL);
    if (status != napi_ok) return status;
    *result = isfinite(number) ? (uint32_t)(int64_t)(fabs(number) < 0x1p63 ? number : fmod(number, 0x1p32)) : 0;
    return napi_ok;
}

NAPI_CALL napi_get_value_int32(napi_env env, napi_value value, int32_t *result) {
    return napi_get_value_uint32(env, value, (uint32_t *)result);
}

NAPI_CALL napi_get_value_int64(napi_env env, napi_value value, int64_t *result) {
    double number;
    napi_status status = napi_get_value_double(env, value, result ? &number : NULL);
    if (status != napi_ok) return status;
    *result = !isfinite(number) ? 0 : fabs(number) < 0x1p63 ? (int64_t)number : number > 0 ? INT64_MAX : INT64_MIN;
    return napi_ok;
}

NAPI_CALL napi_create_bigint_int64(napi_env env, int64_t value, napi_value *result) {
    BEGIN(result);
    return addon_give(env, js_bigint(env->js, value), result);
}

NAPI_CALL napi_create_bigint_uint64(napi_env env, uint64_t value, napi_value *result) {
    BEGIN(result);
    return addon_give(env, js_bigint_unsigned(env->js, value), result);
}

NAPI_CALL napi_create_bigint_words(napi_env env, int negative, size_t count, const uint64_t *words, napi_value *result) {
    enum { MOST_WORDS = 1 << 14 }; /* the engine's limit */
    BEGIN_SCRIPT(words && result && count <= INT_MAX);
    if (count > MOST_WORDS)
        return addon_give(env, js_throw_error(env->js, JS_RANGE_ERROR, NULL, "Maximum BigInt size exceeded"), result);
    js_value memory = js_array_buffer_copy(env->js, bytes_at(words, count * sizeof *words));
    return addon_give(env, HELPER("bigintOfWords", memory, js_boolean(env->js, negative)), result);
}

static napi_status get_bigint_bits(napi_env env, napi_value value, uint64_t *result, bool *lossless, bool is_signed) {
    BEGIN(value && result && lossless);
    REQUIRE(addon_is(env, value, JS_BIGINT), napi_bigint_expected);
    *result = js_bigint_value(env->js, value);
    *lossless =
        js_is_same(env->js, value, is_signed ? js_bigint(env->js, (int64_t)*result) : js_bigint_unsigned(env->js, *result));
    return addon_ok(env);
}

NAPI_CALL napi_get_value_bigint_int64(napi_env env, napi_value value, int64_t *result, bool *lossless) {
    return get_bigint_bits(env, value, (uint64_t *)result, lossless, true);
}

NAPI_CALL napi_get_value_bigint_uint64(napi_env env, napi_value value, uint64_t *result, bool *lossless) {
    return get_bigint_bits(env, value, result, lossless, false);
}

NAPI_CALL napi_get_value_bigint_words(napi_env env, napi_value value, int *negative, size_t *count, uint64_t *words) {
    BEGIN(value && count);
    REQUIRE(addon_is(env, value, JS_BIGINT), napi_bigint_expected);
    REQUIRE(!negative == !words, napi_invalid_arg);
    if (negative) *negative = addon_test(env, "isNegative", value);
    js_value array = HELPER("wordsOfBigint", value);
    bytes all;
    if (!array || !js_bytes(env->js, array, &all)) return addon_fail(env, napi_pending_exception);
    size_t needed = all.length / sizeof *words;
    if (words) memcpy(words, all.data, (needed < *count ? needed : *count) * sizeof *words);
    *count = needed;
    return addon_ok(env);
}

NAPI_CALL napi_create_symbol(napi_env env, napi_value description, napi_value *result) {
    BEGIN(result);
    REQUIRE(!description || addon_is(env, description, JS_STRING), napi_string_expected);
    return addon_give(env, HELPER("Symbol", description ? description : js_undefined(env->js)), result);
}

NAPI_CALL node_api_symbol_for(napi_env env, const char *description, size_t length, napi_value *result) {
    BEGIN(result && (description || length == 0));
    return addon_give(env, HELPER("symbolFor", addon_string(env, description, length)), result);
}

NAPI_CALL napi_coerce_to_bool(napi_env env, napi_value value, napi_value *result) {
    BEGIN_SCRIPT(value && result);
    return give_immortal(env, js_boolean(env->js, js_is_truthy(env->js, value)), result);
}

static napi_status give_coerced(napi_env env, js_value coerced, napi_status failure, napi_value *result) {
    return coerced ? addon_give(env, coerced, result) : addon_fail(env, failure);
}

NAPI_CALL napi_coerce_to_number(napi_env env, napi_value value, napi_value *result) {
    BEGIN_SCRIPT(value && result);
    return give_coerced(env, HELPER("toNumber", value), napi_number_expected, result);
}

NAPI_CALL napi_coerce_to_string(napi_env env, napi_value value, napi_value *result) {
    BEGIN_SCRIPT(value && result);
    return give_coerced(env, HELPER("toText", value), napi_string_expected, result);
}

NAPI_CALL napi_coerce_to_object(napi_env env, napi_value value, napi_value *result) {
    BEGIN_SCRIPT(value && result);
    return give_coerced(env, js_to_object(env->js, value), napi_object_expected, result);
}
