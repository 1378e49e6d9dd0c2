/*
 * The engine's own memory layouts, which spare a call and a copy for each argument. They are undocumented: use them only when
 * `env->routes.cells` says that probe.c has confirmed them.
 */
#pragma once

#include "engine/private.h"

#define CELL_NUMBER_TAG UINT64_C(0xFFFE000000000000)
#define CELL_OTHER_TAG UINT64_C(2)
#define CELL_DOUBLE_OFFSET (UINT64_C(1) << 49)

enum {
    CELL_STRING = 0x02,
    CELL_FIRST_OBJECT = 0x17,
    CELL_INT8_ARRAY = 0x27,
    CELL_DATA_VIEW = 0x33,
    CELL_ROPE = 1,            /* in a string's pointer to its text */
    CELL_TEXT_OWNS_DATA = 1,  /* in a text's flags */
    CELL_TEXT_IS_LATIN1 = 4,  /* likewise */
    CELL_VIEW_MAY_RESIZE = 7, /* in a view's mode */
    CELL_PROMISE_STATE = 3,   /* in a promise's first field */
    CELL_PROMISE_HANDLED = 4, /* likewise */
};

typedef struct {
    uint32_t references, length;
    const void *data;
    uint32_t flags;
} cell_text;

/* What a JSStringRef points to. */
typedef struct {
    uint32_t references;
    cell_text *text;
    void *widened;
} cell_api_string;

typedef struct {
    uint32_t structure;
    uint8_t indexing, type, flags, state;
    void *storage; /* a string's cell_text */
    union {
        js_value fields[FRAME_SIZE]; /* the first properties of an object literal, or a built-in object's internal fields */
        struct {
            uint8_t *data;
            size_t length, offset;
            uint8_t mode;
        } view;
    };
} cell;

static inline cell *cell_of(js_value value) {
    return (uintptr_t)value & (CELL_NUMBER_TAG | CELL_OTHER_TAG) ? NULL : (cell *)value;
}

static inline bool cell_is_number(js_value value) {
    return (uintptr_t)value & CELL_NUMBER_TAG;
}

static inline bool cell_is_int32(js_value value) {
    return ((uintptr_t)value & CELL_NUMBER_TAG) == CELL_NUMBER_TAG;
}

static inline double cell_number(js_value value) {
    if (cell_is_int32(value)) return (int32_t)(uintptr_t)value;
    uint64_t bits = (uintptr_t)value - CELL_DOUBLE_OFFSET;
    double number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

/* False for a string that is still a tree of pieces. */
static inline bool cell_chars(const cell *string, chars *out) {
    if ((uintptr_t)string->storage & CELL_ROPE) return false;
    const cell_text *text = string->storage;
    *out = (chars){text->data, text->length, !(text->flags & CELL_TEXT_IS_LATIN1)};
    return true;
}

/* False for what is not a view of fixed length. */
static inline bool cell_bytes(js_value value, bytes *out) {
    static const uint8_t element_size[] = {1, 1, 1, 2, 2, 4, 4, 2, 4, 8, 8, 8, 1};
    const cell *c = cell_of(value);
    if (!c || c->type < CELL_INT8_ARRAY || c->type > CELL_DATA_VIEW || (c->view.mode & CELL_VIEW_MAY_RESIZE)) return false;
    *out = (bytes){c->view.data, c->view.length * element_size[c->type - CELL_INT8_ARRAY]};
    return true;
}

/* Dresses borrowed text as a JSStringRef. The API copies such a string's text and keeps nothing of the original. */
static inline JSStringRef cell_borrow_string(api_string *string, chars borrowed) {
    cell_api_string *header = (cell_api_string *)string->storage;
    cell_text *text = (cell_text *)(header + 1);
    *text = (cell_text){2, (uint32_t)borrowed.length, borrowed.data,
                        CELL_TEXT_OWNS_DATA | (borrowed.wide ? 0 : CELL_TEXT_IS_LATIN1)};
    *header = (cell_api_string){1, text, NULL};
    return (JSStringRef)header;
}
