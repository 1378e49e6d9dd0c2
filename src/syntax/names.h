/* One record for each distinct identifier of a text, so that names compare as pointers and scopes need no tables. */
#pragma once

#include "base/arena.h"
#include "syntax/token.h"

typedef struct name {
    const uint8_t *text;
    uint32_t length, hash;
    token_kind kind;
    token_word word;
    bool is_exported, is_reassigned, is_private_member;
    uint32_t last_use;       /* the offset of the latest reference */
    uint32_t reference;      /* the latest unresolved reference, counted from 1 */
    uint32_t entry;          /* a module's import or getter, or the request that CommonJS stored here; counted from 1 */
    struct binding *binding; /* the innermost declaration so far */
} name;

typedef struct {
    name **slots;
    uint32_t mask, count;
    arena arena;
} names;

void names_init(names *table);
void names_free(names *table);

/* `text` must outlive the table. */
name *names_intern(names *table, bytes text);

static inline bytes name_text(const name *n) {
    return bytes_at(n->text, n->length);
}
