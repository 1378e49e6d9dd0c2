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
