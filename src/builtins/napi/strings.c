/* Strings, in three encodings. Lengths count code units. */
#include <limits.h>

#include "base/encoding.h"
#include "builtins/napi/addon.h"

static size_t terminated_length(const void *text, encoding kind) {
    if (kind != ENCODING_UTF16LE) return strlen(text);
    size_t length = 0;
    while (((const uint16_t *)text)[length]) length++;
    return length;
}

static napi_status create(napi_env env, const void *text, size_t length, encoding kind, napi_value *result) {
    BEGIN((text || length == 0) && result && (length == NAPI_AUTO_LENGTH || length <= INT_MAX));
    if (length == NAPI_AUTO_LENGTH) length = terminated_length(text, kind);
    if (!text) text = u"";
    js_value string = kind == ENCODING_UTF8 ? js_string(env->js, bytes_at(text, length))
                                            : js_string_of_chars(env->js, (chars){text, length, kind == ENCODING_UTF16LE});
    if (string) return addon_give(env, string, result);
    js_catch(env->js);
    return addon_status(env, napi_generic_failure);
}

/* The engine keeps no text but its own, so the addon's is copied and given back at once. */
static napi_status create_external(napi_env env, void *text, size_t length, encoding kind, napi_finalize finalize, void *hint,
                                   napi_value *result, bool *copied) {
    napi_status status = create(env, text, length, kind, result);
    if (status != napi_ok) return status;
    if (copied) *copied = true;
    if (finalize) finalize(env, text, hint);
    return addon_ok(env);
}

/* Without `out`, it measures. */
static napi_status read_string(napi_env env, napi_value value, void *out, size_t room, encoding kind, size_t *result) {
    BEGIN(value);
    REQUIRE(addon_is(env, value, JS_STRING), napi_string_expected);
    REQUIRE(out || result, napi_invalid_arg);
    arena mark = *js_scratch(env->js);
    chars text;
    if (!js_chars(env->js, value, &text)) return addon_fail(env, napi_pending_exception);
    size_t unit = kind == ENCODING_UTF16LE ? 2 : 1, size = out ? 0 : encoding_byte_length(kind, text);
    if (out && room > 0) {
        size = encoding_write(kind, text, bytes_at(out, (room - 1) * unit));
        memset((uint8_t *)out + size, 0, unit);
    }
    arena_rewind(js_scratch(env->js), mark);
    if (result) *result = size / unit;
    return addon_ok(env);
}

#define STRING_CALLS(name, kind) \
    NAPI_CALL napi_create_string_##name(napi_env env, const void *text, size_t length, napi_value *result) { \
        return create(env, text, length, kind, result); \
    } \
    NAPI_CALL node_api_create_property_key_##name(napi_env env, const void *text, size_t length, napi_value *result) { \
        return create(env, text, length, kind, result); \
    } \
    NAPI_CALL napi_get_value_string_##name(napi_env env, napi_value value, void *out, size_t room, size_t *result) { \
        return read_string(env, value, out, room, kind, result); \
    }

STRING_CALLS(utf8, ENCODING_UTF8)
STRING_CALLS(latin1, ENCODING_LATIN1)
STRING_CALLS(utf16, ENCODING_UTF16LE)

NAPI_CALL node_api_create_external_string_latin1(napi_env env, char *text, size_t length, napi_finalize finalize, void *hint,
                                                 napi_value *result, bool *copied) {
    return create_external(env, text, length, ENCODING_LATIN1, finalize, hint, result, copied);
}

NAPI_CALL node_api_create_external_string_utf16(napi_env env, uint16_t *text, size_t length, napi_finalize finalize, void *hint,
                                                napi_value *result, bool *copied) {
    return create_external(env, text, length, ENCODING_UTF16LE, finalize, hint, result, copied);
}
