#include "base/utf8.h"

#include <unicode/utf16.h>
#include <unicode/utf8.h>

#include "base/vector.h"

#define HIGH_BITS UINT64_C(0x8080808080808080)

enum {
    BLOCK = 256,        /* what a vectorised loop takes between two looks at its result */
    SCALAR_STRETCH = 32 /* how far to go one character at a time, once a vector loop has stopped */
};

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

static uint64_t load_word(const void *at) {
    uint64_t word;
    memcpy(&word, at, sizeof word);
    return word;
}

VECTORIZED static size_t ascii_blocks(bytes text) {
    size_t done = 0;
    for (; text.length - done >= BLOCK; done += BLOCK) {
        uint64_t seen = 0;
#pragma GCC unroll 8
        for (size_t i = 0; i < BLOCK; i += sizeof seen) seen |= load_word(text.data + done + i);
        if (seen & HIGH_BITS) break;
    }
    return done;
}

size_t utf8_ascii_prefix(bytes text) {
    size_t i = 0;
    while (i + 8 <= text.length && !(load_word(text.data + i) & HIGH_BITS)) {
        i += 8;
        if (i == SCALAR_STRETCH && text.length > BLOCK) i += ascii_blocks(bytes_slice(text, i, text.length));
    }
    while (i < text.length && text.data[i] < 0x80) i++;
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

/* Whether each of `count` bytes may follow the three before it. */
VECTORIZED static bool follow_their_leads(const uint8_t *at, size_t count) {
    uint8_t wrong = 0;
    for (size_t i = 0; i < count; i++) {
        uint8_t byte = at[i], lead = at[i - 1];
        wrong |= ((lead >= 0xC0) | (at[i - 2] >= 0xE0) | (at[i - 3] >= 0xF0)) ^ ((byte & 0xC0) == 0x80);
        wrong |= ((byte & 0xFE) == 0xC0) | (byte > 0xF4);
        wrong |= ((lead == 0xE0) & (byte < 0xA0)) | ((lead == 0xED) & (byte >= 0xA0));
        wrong |= ((lead == 0xF0) & (byte < 0x90)) | ((lead == 0xF4) & (byte >= 0x90));
    }
    return !wrong;
}

bool utf8_is_valid(bytes text) {
    size_t i = utf8_ascii_prefix(text);
    while (i < smaller(text.length, UTF8_LONGEST - 1))
        if (utf8_next(text, &i) < 0) return false;
    return i == text.length || (follow_their_leads(text.data + i, text.length - i) && utf8_unfinished_tail(text) == 0);
}

size_t utf8_unfinished_tail(bytes text) {
    size_t kept = smaller(text.length, UTF8_LONGEST - 1);
    if (kept == 0) return 0;
    const uint8_t *tail = text.data + text.length - kept;
    int32_t whole = (int32_t)kept;
    U8_TRUNCATE_IF_INCOMPLETE(tail, 0, whole);
    return kept - (size_t)whole;
}

size_t utf8_decode(bytes text, uint16_t *out) {
    size_t written = 0;
    for (size_t i = 0; i < text.length;) {
        vector_progress easy = vector_utf8_decode(bytes_slice(text, i, text.length), out + written);
        i += easy.read;
        written += easy.written;
        for (size_t end = smaller(text.length, i + SCALAR_STRETCH); i < end;) {
            int32_t code_point = utf8_next(text, &i);
            if (code_point < 0) code_point = UTF8_REPLACEMENT;
            U16_APPEND_UNSAFE(out, written, code_point);
        }
    }
    return written;
}

/* These two count the bytes beyond one for each unit. Sums are narrow, so that a vector holds many. */

VECTORIZED static size_t latin1_extra_bytes(const uint8_t *units, size_t length) {
    size_t extra = 0;
    for (size_t start = 0; start < length; start += INT16_MAX) {
        uint16_t sum = 0;
        for (size_t i = start; i < smaller(length, start + INT16_MAX); i++) sum += units[i] >> 7;
        extra += sum;
    }
    return extra;
}

static inline uint16_t extra_bytes_of(uint16_t unit) {
    return (uint16_t)((unit >= 0x80) + (unit >= 0x800));
}

/* A lone surrogate takes three bytes and a pair four, so a lead takes only one when a trail follows it. */
VECTORIZED static size_t wide_extra_bytes(const uint16_t *units, size_t length) {
    size_t last = length - 1, extra = extra_bytes_of(units[last]);
    for (size_t start = 0; start < last; start += INT16_MAX) {
        uint16_t sum = 0;
        for (size_t i = start, end = smaller(last, start + INT16_MAX); i < end; i++) {
            bool starts_pair = (units[i] >> 10 == 0xD800 >> 10) & (units[i + 1] >> 10 == 0xDC00 >> 10);
            sum += (uint16_t)(extra_bytes_of(units[i]) - 2 * starts_pair);
        }
        extra += sum;
    }
    return extra;
}

size_t utf8_length(chars text) {
    if (text.wide) return text.length ? text.length + wide_extra_bytes(text.data, text.length) : 0;
    size_t plain = utf8_ascii_prefix(bytes_at(text.data, text.length));
    return plain == text.length ? plain
                                : text.length + latin1_extra_bytes((const uint8_t *)text.data + plain, text.length - plain);
}

static size_t encode_latin1(bytes text, bytes out, size_t *read) {
    size_t i = 0, written = 0;
    for (;;) {
        size_t run = utf8_ascii_prefix(bytes_at(text.data + i, smaller(text.length - i, out.length - written)));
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
    for (bool fits = true; fits && i < length;) {
        vector_progress easy = vector_utf8_encode(units + i, length - i, bytes_slice(out, written, out.length));
        i += easy.read;
        written += easy.written;
        for (size_t end = smaller(length, i + SCALAR_STRETCH), next = i; i < end; i = next) {
            uint32_t code_point;
            U16_NEXT_OR_FFFD(units, next, length, code_point);
            fits = out.length - written >= (size_t)U8_LENGTH(code_point);
            if (!fits) break;
            written += utf8_put(out.data + written, code_point);
        }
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
