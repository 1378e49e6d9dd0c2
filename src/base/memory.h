/* Allocation of sizes that gyre chooses; it aborts on failure. A size that a program chooses uses malloc, and throws. */
#pragma once

#include <stdlib.h>
#include <string.h>

#include "base/check.h"

#define MEMORY_NEW(type) ((type *)memory_zeroed(sizeof(type)))

static inline void *memory_resize(void *block, size_t size) {
    void *resized = realloc(block, size ? size : 1);
    CHECK(resized);
    return resized;
}

static inline void *memory_allocate(size_t size) {
    void *block = malloc(size ? size : 1);
    CHECK(block);
    return block;
}

static inline void *memory_zeroed(size_t size) {
    void *block = calloc(1, size ? size : 1);
    CHECK(block);
    return block;
}

static inline char *memory_copy_text(const char *text) {
    char *copy = strdup(text);
    CHECK(copy);
    return copy;
}
