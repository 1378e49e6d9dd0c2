/* UTF-8 to and from the two forms of a JS string, by the Encoding Standard: what is malformed becomes U+FFFD. */
#pragma once

#include "base/bytes.h"

enum { UTF8_REPLACEMENT = 0xFFFD, UTF8_LONGEST = 4 };

/* The code units of a JS string: Latin-1 bytes, or UTF-16 when `wide`. */
typedef struct {
    const void *data;
    size_t length;
    bool wide;
} chars;

static inline uint16_t chars_at(chars text, size_t index) {
    return text.wide ? ((const uint16_t *)text.data)[index] : ((const uint8_t *)text.data)[index];
}

/* How many of the first bytes are ASCII. */
size_t utf8_ascii_prefix(bytes text);

static inline bool utf8_is_ascii(bytes text) {
    return utf8_ascii_prefix(text) == text.length;
}

bool utf8_is_valid(bytes text);

/* How many of the last bytes begin a character that more bytes could complete. */
size_t utf8_unfinished_tail(bytes text);

static inline bytes utf8_skip_bom(bytes text) {
    return bytes_starts_with(text, BYTES("\xEF\xBB\xBF")) ? bytes_slice(text, 3, text.length) : text;
}

/* Reads the code point at `*offset`, which must be inside `text`, and steps past it. -1 for a malformed sequence. */
int32_t utf8_next(bytes text, size_t *offset);

/* Writes up to UTF8_LONGEST bytes and returns how many. */
size_t utf8_put(uint8_t *out, uint32_t code_point);

static inline void utf8_append(buf *b, uint32_t code_point) {
    b->length += utf8_put(buf_reserve(b, UTF8_LONGEST), code_point);
}

/* `out` has room for `text.length` units. Returns how many were written. */
size_t utf8_decode(bytes text, uint16_t *out);

/* How many bytes utf8_encode would write. */
size_t utf8_length(chars text);

/*
 * Writes the whole characters that fit in `out`. Returns the bytes written; `units_read` may be NULL. The linker knows it by
 * another name, since jansson has a function of this one.
 */
size_t utf8_encode(chars text, bytes out, size_t *units_read) __asm__("utf8_write");
