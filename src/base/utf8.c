#include "base/utf8.h"

#include <unicode/utf16.h>
#include <unicode/utf8.h>

#define HIGH_BITS UINT64_C(0x8080808080808080)
#define WIDE_HIGH_BITS UINT64_C(0xFF80FF80FF80FF80)

static uint64_t load_word(const void *at) {
    uint64_t word;
    memcpy(&word, at, sizeof word);
    return word;
}

size_t utf8_ascii_prefix(bytes text) {
    const uint8_t *at = text.data;
    size_t i = 0;
    for (; i + 32 <= text.length; i += 32)
        if ((load_word(at + i) | load_word(at + i + 8) | load_word(at + i + 16) | load_word(at + i + 24)) & HIGH_BITS) break;
    while (i + 8 <= text.length && !(load_word(at + i) & HIGH_BITS)) i += 8;
    while (i < text.length && at[i] < 0x80) i++;
    return i;
}

inline int32_t utf8_next(bytes text, size_t *offset) {
    int32_t code_point;
    U8_NEXT(text.data, *offset, text.length, code_point);
    return code_point;
}

inline size_t utf8_put(uint8_t *out, uint32_t code_point) {
    size_t length = 0;
    U8_APPEND_UNSAFE(out, length, code_point);
    return length;
}

bool utf8_is_valid(bytes text) {
    for (size_t i = 0; i < text.length;) {
        if (text.data[i] < 0x80) i += utf8_ascii_prefix(bytes_slice(text, i, text.length));
        else if (utf8_next(text, &i) < 0) return false;
    }
    return true;
}

size_t utf8_unfinished_tail(bytes text) {
    size_t kept = text.length < UTF8_LONGEST ? text.length : UTF8_LONGEST - 1;
    if (kept == 0) return 0;
    const uint8_t *tail = text.data + text.length - kept;
    int32_t whole = (int32_t)kept;
    U8_TRUNCATE_IF_INCOMPLETE(tail, 0, whole);
    return kept - (size_t)whole;
}

size_t utf8_decode(bytes text, uint16_t *out) {
    size_t written = 0;
    for (size_t i = 0; i < text.length;) {
        if (i + 8 <= text.length && !(load_word(text.data + i) & HIGH_BITS)) {
            for (size_t k = 0; k < 8; k++) out[written + k] = text.data[i + k];
            i += 8;
            written += 8;
            continue;
        }
        int32_t code_point = utf8_next(text, &i);
        if (code_point < 0) code_point = UTF8_REPLACEMENT;
        U16_APPEND_UNSAFE(out, written, code_point);
    }
    return written;
}

size_t utf8_length(chars text) {
    size_t length = text.length;
    if (!text.wide) {
        const uint8_t *units = text.data;
        for (size_t i = utf8_ascii_prefix(bytes_at(units, text.length)); i < text.length; i++) length += units[i] >> 7;
        return length;
    }
    const uint16_t *units = text.data;
    for (size_t i = 0; i < text.length; i++) length += (size_t)(units[i] >= 0x80) + (units[i] >= 0x800);
    /* A pair was counted as two lone surrogates of three bytes, and takes four. */
    for (size_t i = 1; i < text.length; i++) length -= (size_t)2 * (U16_IS_LEAD(units[i - 1]) & U16_IS_TRAIL(units[i]));
    return length;
}

static size_t encode_latin1(bytes text, bytes out, size_t *read) {
    size_t i = 0, written = 0;
    for (;;) {
        size_t left = text.length - i, room = out.length - written;
        size_t run = utf8_ascii_prefix(bytes_at(text.data + i, left < room ? left : room));
        if (run) memcpy(out.data + written, text.data + i, run);
        i += run;
        written += run;
        if (i == text.length || out.length - written < 2) break;
        written += utf8_put(out.data + written, text.data[i++]);
    }
    *read = i;
    return written;
}

static size_t encode_wide(const uint16_t *units, size_t length, bytes out, size_t *read) {
    size_t i = 0, written = 0;
    while (i < length) {
        if (i + 4 <= length && written + 4 <= out.length && !(load_word(units + i) & WIDE_HIGH_BITS)) {
            for (size_t k = 0; k < 4; k++) out.data[written + k] = (uint8_t)units[i + k];
            i += 4;
            written += 4;
            continue;
        }
        size_t next = i;
        uint32_t code_point;
        U16_NEXT_OR_FFFD(units, next, length, code_point);
        if (out.length - written < (size_t)U8_LENGTH(code_point)) break;
        written += utf8_put(out.data + written, code_point);
        i = next;
    }
    *read = i;
    return written;
}

size_t utf8_encode(chars text, bytes out, size_t *units_read) {
    size_t read;
    size_t written = text.wide ? encode_wide(text.data, text.length, out, &read)
                               : encode_latin1(bytes_at(text.data, text.length), out, &read);
    if (units_read) *units_read = read;
    return written;
}
