/*
 * Changes to a text, gathered in any order and applied at once. None adds or drops a line. Inserted text stands between two
 * marks and removed text is kept in a comment, so that any piece of the output can be turned back into what was written.
 */
#pragma once

#include "base/bytes.h"

/* The space keeps a mark from joining a slash before it. */
#define MARK_PREFIX " /*"
#define MARK_INSERTION_START MARK_PREFIX "\x0E*/"
#define MARK_INSERTION_END "/*\x0F*/"
#define MARK_REMOVAL_START MARK_PREFIX "\x10"
#define MARK_REMOVAL_END "\x10*/"
/* Stands for a slash after a star in removed text. */
#define MARK_SLASH '\x11'

/*
 * Edits at one offset apply in this order. A construct is edited once it has been parsed, inner ones before outer ones, so a
 * later EDIT_OPEN goes to the left of an earlier one, and a later EDIT_CLOSE to the right.
 */
typedef enum __attribute__((packed)) {
    EDIT_PROLOGUE,
    EDIT_SUFFIX, /* binds tighter to the token before it than any EDIT_CLOSE */
    EDIT_CLOSE,
    EDIT_OPEN,
    EDIT_PREFIX,
    EDIT_REMOVE,
    EDIT_BLANK, /* leaves spaces, and no mark: this is how types vanish, and users see it */
} edit_kind;

typedef struct {
    uint32_t start, end, order;
    edit_kind kind;
    char first, last; /* EDIT_BLANK: punctuation to leave at either end, or 0 */
    const char *text;
} edit;

typedef struct {
    buf items;
    size_t furthest;
} edits;

static inline size_t edits_count(const edits *all) {
    return all->items.length / sizeof(edit);
}

/* The latest of the edits that end last, or NULL. */
static inline edit *edits_furthest(edits *all) {
    return all->items.length ? (edit *)(void *)all->items.data + all->furthest : NULL;
}

void edits_add(edits *all, edit change);

/* Edits inside a range that is removed or blanked are dropped. `shifts` receives what original_column needs. */
buf edits_apply(edits *all, bytes source, buf *shifts);
