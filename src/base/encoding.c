#include "base/encoding.h"

#include "base/base64.h"
#include "base/hex.h"

size_t encoding_byte_length(encoding kind, chars text) {
    switch (kind) {
    case ENCODING_UTF8: return utf8_length(text);
    case ENCODING_UTF16LE: return text.length * 2;
    case ENCODING_LATIN1:
    case ENCODING_ASCII: return text.length;
    case ENCODING_BASE64:
    case ENCODING_BASE64URL: return base64_decoded_bound(text);
    case ENCODING_HEX: return text.length / 2;
    }
    UNREACHABLE();
}

static size_t utf8_string_length(bytes data) {
    size_t offset = utf8_ascii_prefix(data), length = offset;
    while (offset < data.length) length += utf8_next(data, &offset) > UINT16_MAX ? 2 : 1;
    return length;
}

size_t encoding_string_length(encoding kind, bytes data) {
    switch (kind) {
    case ENCODING_UTF8: return utf8_string_length(data);
    case ENCODING_UTF16LE: return data.length / 2;
    case ENCODING_LATIN1:
    case ENCODING_ASCII: return data.length;
    case ENCODING_BASE64:
    case ENCODING_BASE64URL: return base64_encoded_length(data.length, kind == ENCODING_BASE64URL);
    case ENCODING_HEX: return data.length * 2;
    }
    UNREACHABLE();
}

static size_t write_latin1(chars text, bytes out) {
    size_t count = text.length < out.length ? text.length : out.length;
    if (!text.wide) memcpy(out.data, text.data, count);
    else
        for (size_t i = 0; i < count; i++) out.data[i] = (uint8_t)chars_at(text, i);
    return count;
}

static size_t write_utf16le(chars text, bytes out) {
    size_t count = text.length < out.length / 2 ? text.length : out.length / 2;
    if (text.wide) memcpy(out.data, text.data, count * 2);
    else
        for (size_t i = 0; i < count; i++) memcpy(out.data + 2 * i, &(uint16_t){chars_at(text, i)}, 2);
    return count * 2;
}

size_t encoding_write(encoding kind, chars text, bytes out) {
    if (text.length == 0 || out.length == 0) return 0;
    switch (kind) {
    case ENCODING_UTF8: return utf8_encode(text, out, NULL);
    case ENCODING_UTF16LE: return write_utf16le(text, out);
    case ENCODING_LATIN1:
    case ENCODING_ASCII: return write_latin1(text, out);
    case ENCODING_BASE64:
    case ENCODING_BASE64URL: return base64_decode(text, out);
    case ENCODING_HEX: return hex_decode(text, out);
    }
    UNREACHABLE();
}
