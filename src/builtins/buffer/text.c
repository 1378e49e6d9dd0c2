#include "builtins/buffer/text.h"

#include <stdlib.h>

#include "base/base64.h"
#include "base/hex.h"

static void write_units(bytes data, encoding kind, uint8_t *out) {
    if (kind == ENCODING_HEX) hex_encode(data, out);
    else if (kind == ENCODING_UTF16LE) memcpy(out, data.data, data.length & ~(size_t)1);
    else if (kind != ENCODING_ASCII) base64_encode(data, kind == ENCODING_BASE64URL, out);
    else
        for (size_t i = 0; i < data.length; i++) out[i] = data.data[i] & 0x7F;
}

js_value buffer_to_string(js_env *env, bytes data, encoding kind) {
    if (kind == ENCODING_UTF8) return js_string(env, data);
    if (kind == ENCODING_LATIN1 || (kind == ENCODING_ASCII && utf8_is_ascii(data))) return js_string_latin1(env, data);
    chars text = {data.data, encoding_string_length(kind, data), kind == ENCODING_UTF16LE};
    bool is_aligned_utf16 = text.wide && (uintptr_t)data.data % 2 == 0;
    /* A string that is too long is refused before its text is read. */
    if (is_aligned_utf16 || text.length > JS_LONGEST_STRING) return js_string_of_chars(env, text);

    _Alignas(uint16_t) uint8_t small[4096];
    size_t size = text.length << text.wide;
    uint8_t *units = size <= sizeof small ? small : malloc(size);
    if (!units) return js_throw_out_of_memory(env);
    write_units(data, kind, units);
    text.data = units;
    js_value string = js_string_of_chars(env, text);
    if (units != small) free(units);
    return string;
}

bool buffer_to_bytes(js_env *env, js_value value, encoding kind, bytes *out) {
    if (js_type_of(env, value) != JS_STRING)
        return js_bytes(env, value, out) || js_throw_arg_type(env, "data", "string|Buffer|TypedArray|DataView", value);
    if (kind == ENCODING_UTF8) return js_utf8(env, value, out);
    chars text;
    if (!js_chars(env, value, &text)) return false;
    out->length = encoding_byte_length(kind, text);
    out->data = arena_allocate(js_scratch(env), out->length);
    out->length = encoding_write(kind, text, *out);
    return true;
}
