/* Memory for data that dies together. All zeroes is an empty arena. */
#pragma once

#include "base/bytes.h"

typedef struct arena_block arena_block;

typedef struct {
    arena_block *block;
    uint8_t *next, *end;
} arena;

enum { ARENA_ALIGNMENT = 16 };

void *arena_grow(arena *a, size_t size);
void arena_drop_blocks(arena *a, arena_block *kept);

/* The memory is not cleared. */
static inline void *arena_allocate(arena *a, size_t size) {
    size = (size + ARENA_ALIGNMENT - 1) & ~(size_t)(ARENA_ALIGNMENT - 1);
    if (UNLIKELY((uintptr_t)a->end - (uintptr_t)a->next <= size)) return arena_grow(a, size);
    a->next += size;
    return a->next - size;
}

#define ARENA_NEW(a, type) ((type *)memset(arena_allocate(a, sizeof(type)), 0, sizeof(type)))

/* A copy followed by a NUL. */
char *arena_copy_text(arena *a, bytes text);
PRINTF_LIKE(2, 3) char *arena_printf(arena *a, const char *format, ...);

/* Frees what was allocated since `mark`, a copy of the arena made earlier. */
static inline void arena_rewind(arena *a, arena mark) {
    if (UNLIKELY(a->block != mark.block)) arena_drop_blocks(a, mark.block);
    *a = mark;
}

static inline void arena_free(arena *a) {
    arena_rewind(a, (arena){0});
}
