/* `bytes` borrows a range of memory. `buf` owns one that grows; all zeroes is an empty buf. */
#pragma once

#include <stdarg.h>
#include <string.h>

#include "base/check.h"

typedef struct {
    uint8_t *data;
    size_t length;
} bytes;

typedef struct {
    uint8_t *data;
    size_t length, capacity;
} buf;

#define BYTES(literal) ((bytes){(uint8_t *)("" literal), sizeof(literal) - 1})

static inline bytes bytes_at(const void *data, size_t length) {
    return (bytes){(uint8_t *)data, length};
}

static inline bytes bytes_of_text(const char *text) {
    return bytes_at(text, strlen(text));
}

static inline bytes bytes_slice(bytes whole, size_t start, size_t end) {
    return (bytes){whole.data + start, end - start};
}

static inline bool bytes_starts_with(bytes whole, bytes prefix) {
    return whole.length >= prefix.length && (prefix.length == 0 || memcmp(whole.data, prefix.data, prefix.length) == 0);
}

static inline bool bytes_ends_with(bytes whole, bytes suffix) {
    return whole.length >= suffix.length &&
           (suffix.length == 0 || memcmp(whole.data + whole.length - suffix.length, suffix.data, suffix.length) == 0);
}

static inline bool bytes_equal(bytes a, bytes b) {
    return a.length == b.length && bytes_starts_with(a, b);
}

/* Only ASCII letters fold. */
bool bytes_equal_ignoring_case(bytes a, bytes b);

/* Makes room for `extra` more bytes. False when memory is refused: use it for sizes that a program chooses. */
bool buf_try_reserve(buf *b, size_t extra);

/* Makes room for `extra` more bytes and returns where they go. The caller adds what it wrote to `length`. */
static inline uint8_t *buf_reserve(buf *b, size_t extra) {
    if (UNLIKELY(!b->data || b->capacity - b->length < extra)) CHECK(buf_try_reserve(b, extra));
    return b->data + b->length;
}

static inline void buf_append(buf *b, bytes more) {
    if (more.length) memcpy(buf_reserve(b, more.length), more.data, more.length);
    b->length += more.length;
}

static inline void buf_append_text(buf *b, const char *text) {
    buf_append(b, bytes_of_text(text));
}

static inline void buf_append_byte(buf *b, uint8_t byte) {
    *buf_reserve(b, 1) = byte;
    b->length++;
}

PRINTF_LIKE(2, 3) void buf_printf(buf *b, const char *format, ...);
PRINTF_LIKE(2, 0) void buf_vprintf(buf *b, const char *format, va_list arguments);

/* Appends UTF-8 text as a JSON string, quotes included. */
void buf_append_json(buf *b, bytes text);

static inline bytes buf_bytes(const buf *b) {
    return (bytes){b->data, b->length};
}

/* The contents followed by a NUL that `length` does not count. Valid until the buf changes. */
static inline char *buf_text(buf *b) {
    *buf_reserve(b, 1) = 0;
    return (char *)b->data;
}

/* Drops the first `count` bytes. */
void buf_consume(buf *b, size_t count);

/* Moves the contents out and leaves `b` empty. */
static inline buf buf_take(buf *b) {
    buf taken = *b;
    *b = (buf){0};
    return taken;
}

void buf_free(buf *b);

/* Appends all that is left in a descriptor, or the whole of a file. 0 or a negative errno. */
int buf_read_descriptor(buf *b, int fd);
int buf_read_file(buf *b, const char *path);

/* Writes all of `data`, waiting for room even if the descriptor is non-blocking. 0 or a negative errno. */
int bytes_write_all(bytes data, int fd);
