#include "base/arena.h"

#include "base/memory.h"

enum { BLOCK_SIZE = 64 * 1024 };

struct arena_block {
    arena_block *previous;
    _Alignas(ARENA_ALIGNMENT) uint8_t data[];
};

void *arena_grow(arena *a, size_t size) {
    size_t capacity = size > BLOCK_SIZE ? size : BLOCK_SIZE;
    arena_block *block = memory_allocate(sizeof *block + capacity);
    block->previous = a->block;
    *a = (arena){block, block->data + size, block->data + capacity};
    return block->data;
}

void arena_drop_blocks(arena *a, arena_block *kept) {
    while (a->block != kept) {
        arena_block *block = a->block;
        a->block = block->previous;
        free(block);
    }
}

char *arena_copy_text(arena *a, bytes text) {
    char *copy = arena_allocate(a, text.length + 1);
    if (text.length) memcpy(copy, text.data, text.length);
    copy[text.length] = 0;
    return copy;
}

char *arena_printf(arena *a, const char *format, ...) {
    buf text = {0};
    va_list arguments;
    va_start(arguments, format);
    buf_vprintf(&text, format, arguments);
    va_end(arguments);
    char *copy = arena_copy_text(a, buf_bytes(&text));
    buf_free(&text);
    return copy;
}
