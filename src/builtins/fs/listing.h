/* The entries of a folder, one after another in a buf: the digit of a uv_dirent_type_t, the name, and a NUL. */
#pragma once

#include <uv.h>

#include "base/bytes.h"

/* `entry` is a const char *. The body must not change the buf. */
#define LISTING_EACH(entry, entries) \
    for (const char *(entry) = (const char *)(entries)->data; \
         (entry) && (entry) < (const char *)(entries)->data + (entries)->length; (entry) += strlen(entry) + 1)

static inline uv_dirent_type_t listing_type(const char *entry) {
    return (uv_dirent_type_t)(entry[0] - '0');
}

static inline const char *listing_name(const char *entry) {
    return entry + 1;
}

/* A descriptor for a folder, relative to `parent` or AT_FDCWD, or a negative errno. */
int listing_open(int parent, const char *path, int extra_flags);

/* Appends the next entries, without "." and "..". 1 if there may be more, 0 at the end, or a negative errno. */
int listing_read_some(int folder, buf *entries);

/* Appends all that are left. 0 or a negative errno. */
int listing_read_all(int folder, buf *entries);

/* Adds a name to a path. Setting `length` back to what it returns takes the name off again. */
static inline size_t listing_enter(buf *path, const char *name) {
    size_t length = path->length;
    if (length && path->data[length - 1] != '/') buf_append_byte(path, '/');
    buf_append_text(path, name);
    return length;
}
