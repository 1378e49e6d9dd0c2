#include "syntax/names.h"

#include "base/memory.h"

enum { INITIAL_SLOTS = 512 };

#define RESERVED_ROW(symbol, text) {text, sizeof(text) - 1, T_##symbol, W_NONE},
#define CONTEXTUAL_ROW(symbol, text) {text, sizeof(text) - 1, T_NAME, W_##symbol},

static const struct {
    char text[16];
    uint8_t length;
    token_kind kind;
    token_word word;
} known_words[] = {RESERVED_WORDS(RESERVED_ROW) CONTEXTUAL_WORDS(CONTEXTUAL_ROW)};

static inline uint64_t load(const uint8_t *at, size_t size) {
    uint64_t value = 0;
    memcpy(&value, at, size);
    return value;
}

static inline uint64_t mix(uint64_t hash, uint64_t value) {
    __uint128_t product = (__uint128_t)(hash ^ value) * 0x9E3779B97F4A7C15U;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

static inline uint32_t hash_of(bytes text) {
    const uint8_t *at = text.data, *end = at + text.length;
    uint64_t hash = (uint64_t)text.length << 56;
    if (text.length >= 8) {
        for (; end - at > 8; at += 8) hash = mix(hash, load(at, 8));
        return (uint32_t)mix(hash, load(end - 8, 8));
    }
    if (text.length >= 4) return (uint32_t)mix(hash, load(at, 4) << 32 | load(end - 4, 4));
    return text.length ? (uint32_t)mix(hash, at[0] << 16 | at[text.length / 2] << 8 | end[-1]) : 0;
}

static void grow(names *table) {
    uint32_t mask = table->mask * 4 + 3;
    name **slots = memory_zeroed(((size_t)mask + 1) * sizeof(name *));
    for (uint32_t i = 0; i <= table->mask; i++) {
        if (!table->slots[i]) continue;
        uint32_t slot = table->slots[i]->hash & mask;
        while (slots[slot]) slot = (slot + 1) & mask;
        slots[slot] = table->slots[i];
    }
    free(table->slots);
    table->slots = slots;
    table->mask = mask;
}

name *names_intern(names *table, bytes text) {
    uint32_t hash = hash_of(text), slot = hash & table->mask;
    for (name *found; (found = table->slots[slot]); slot = (slot + 1) & table->mask) {
        if (found->hash == hash && bytes_equal(name_text(found), text)) return found;
    }
    name *added = table->slots[slot] = arena_allocate(&table->arena, sizeof(name));
    *added = (name){text.data, (uint32_t)text.length, hash, T_NAME};
    if (++table->count > table->mask / 2) grow(table);
    return added;
}

void names_init(names *table) {
    *table = (names){memory_zeroed(INITIAL_SLOTS * sizeof(name *)), INITIAL_SLOTS - 1};
    for (size_t i = 0; i < COUNT_OF(known_words); i++) {
        name *known = names_intern(table, bytes_at(known_words[i].text, known_words[i].length));
        known->kind = known_words[i].kind;
        known->word = known_words[i].word;
    }
}

void names_free(names *table) {
    free(table->slots);
    arena_free(&table->arena);
}
