#include "base/bytes.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SMALLEST_CAPACITY = 64, READ_STEP = 16 * 1024 };

static uint8_t fold(uint8_t c) {
    return c >= 'A' && c <= 'Z' ? c | 0x20 : c;
}

bool bytes_equal_ignoring_case(bytes a, bytes b) {
    if (a.length != b.length) return false;
    for (size_t i = 0; i < a.length; i++)
        if (fold(a.data[i]) != fold(b.data[i])) return false;
    return true;
}

bool buf_try_reserve(buf *b, size_t extra) {
    if (b->data && b->capacity - b->length >= extra) return true;
    if (extra > PTRDIFF_MAX - b->length) return false;
    size_t capacity = b->capacity ? b->capacity * 2 : SMALLEST_CAPACITY;
    if (capacity < b->length + extra) capacity = b->length + extra;
    uint8_t *data = realloc(b->data, capacity);
    if (!data) return false;
    b->data = data;
    b->capacity = capacity;
    return true;
}

void buf_vprintf(buf *b, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    char *end = (char *)buf_reserve(b, SMALLEST_CAPACITY);
    size_t room = b->capacity - b->length;
    int length = vsnprintf(end, room, format, arguments);
    CHECK(length >= 0);
    size_t needed = (size_t)length + 1;
    if (needed > room) vsnprintf((char *)buf_reserve(b, needed), needed, format, again);
    b->length += (size_t)length;
    va_end(again);
}

void buf_printf(buf *b, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buf_vprintf(b, format, arguments);
    va_end(arguments);
}

void buf_append_json(buf *b, bytes text) {
    buf_append_byte(b, '"');
    for (size_t i = 0; i < text.length; i++) {
        uint8_t c = text.data[i];
        if (c < ' ' || c == '"' || c == '\\') buf_printf(b, "\\u%04x", c);
        else buf_append_byte(b, c);
    }
    buf_append_byte(b, '"');
}

void buf_consume(buf *b, size_t count) {
    CHECK(count <= b->length);
    b->length -= count;
    if (count && b->length) memmove(b->data, b->data + count, b->length);
}

void buf_free(buf *b) {
    free(b->data);
    *b = (buf){0};
}

int buf_read_descriptor(buf *b, int fd) {
    struct stat status;
    if (fstat(fd, &status) < 0) return -errno;
    /* The spare byte lets the read that finds the end run without growing the buffer. */
    if (!buf_try_reserve(b, (size_t)status.st_size + 1)) return -ENOMEM;
    for (;;) {
        if (b->length == b->capacity && !buf_try_reserve(b, READ_STEP)) return -ENOMEM;
        ssize_t count = TEMP_FAILURE_RETRY(read(fd, b->data + b->length, b->capacity - b->length));
        if (count <= 0) return count < 0 ? -errno : 0;
        b->length += (size_t)count;
    }
}

int buf_read_file(buf *b, const char *path) {
    int fd = TEMP_FAILURE_RETRY(open(path, O_RDONLY | O_CLOEXEC));
    if (fd < 0) return -errno;
    int status = buf_read_descriptor(b, fd);
    close(fd);
    return status;
}

int bytes_write_all(bytes data, int fd) {
    while (data.length) {
        ssize_t count = write(fd, data.data, data.length);
        if (count >= 0) data = bytes_slice(data, (size_t)count, data.length);
        else if (errno == EAGAIN) poll(&(struct pollfd){fd, POLLOUT, 0}, 1, -1);
        else if (errno != EINTR) return -errno;
    }
    return 0;
}
