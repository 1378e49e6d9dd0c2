/* TextDecoder's other charsets. A function that decodes gives undefined for data that a fatal decoder refuses. */
#include <stdlib.h>
#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>

#include "engine/binding.h"

static void close_converter(void *converter) {
    ucnv_close(converter);
}

static const js_native_type converter_type = {"converter", close_converter};

/* ICU's own substitute is U+001A in some charsets. */
static void on_malformed(const void *context, UConverterToUnicodeArgs *args, const char *units, int32_t length,
                         UConverterCallbackReason reason, UErrorCode *status) {
    (void)context, (void)units, (void)length;
    if (reason > UCNV_IRREGULAR) return;
    *status = U_ZERO_ERROR;
    ucnv_cbToUWriteUChars(args, &(UChar){UTF8_REPLACEMENT}, 1, 0, status);
}

/* Undefined if ICU does not know the charset. */
static js_value open_converter(js_env *env, const js_arg *arg) {
    UErrorCode status = U_ZERO_ERROR;
    UConverter *converter = ucnv_open(arg[0].text, &status);
    if (U_FAILURE(status)) return js_undefined(env);
    ucnv_setToUCallBack(converter, arg[1].boolean ? UCNV_TO_U_CALLBACK_STOP : on_malformed, NULL, NULL, NULL, &status);
    return js_native(env, &converter_type, converter);
}

/* Room for the units of `length` bytes, and of those that a converter held back. NULL after throwing. */
static UChar *allocate_units(js_env *env, size_t length, size_t *room) {
    *room = length + 16;
    UChar *units = malloc(*room * sizeof *units);
    if (!units) js_throw_out_of_memory(env);
    return units;
}

static js_value convert(js_env *env, const js_arg *arg) {
    UConverter *converter = arg[0].native;
    const char *in = (const char *)arg[1].bytes.data;
    size_t room;
    UChar *units = allocate_units(env, arg[1].bytes.length, &room), *out = units;
    if (!units) return NULL;
    UErrorCode status = U_ZERO_ERROR;
    ucnv_toUnicode(converter, &out, units + room, &in, in + arg[1].bytes.length, NULL, !arg[2].boolean, &status);
    if (U_FAILURE(status)) ucnv_reset(converter);
    js_value text =
        U_FAILURE(status) ? js_undefined(env) : js_string_of_chars(env, (chars){units, (size_t)(out - units), true});
    free(units);
    return text;
}

/* The table has the characters of the bytes from 0x80 up. */
static js_value translate(js_env *env, const js_arg *arg) {
    chars table = arg[0].chars;
    bytes data = arg[1].bytes;
    if (table.length != 0x80) return js_throw_out_of_range(env, "table", "128 characters", arg[0].value);
    if (utf8_is_ascii(data)) return js_string_latin1(env, data);
    size_t room;
    UChar *units = allocate_units(env, data.length, &room);
    if (!units) return NULL;
    bool malformed = false;
    for (size_t i = 0; i < data.length; i++) {
        units[i] = data.data[i] < 0x80 ? data.data[i] : chars_at(table, data.data[i] - 0x80U);
        malformed |= units[i] == UTF8_REPLACEMENT;
    }
    js_value text =
        malformed && arg[2].boolean ? js_undefined(env) : js_string_of_chars(env, (chars){units, data.length, true});
    free(units);
    return text;
}

static const js_binding bindings[] = {
    {"open", open_converter, {ARG_TEXT("charset"), ARG_BOOL}},
    {"convert", convert, {ARG_NATIVE(&converter_type, "converter"), ARG_BYTES("input"), ARG_BOOL}},
    {"translate", translate, {ARG_CHARS("table"), ARG_BYTES("input"), ARG_BOOL}},
    {0},
};

JS_MODULE(charsets, bindings);
