/* The characters and small forms of HTTP (RFC 9110), which reading and writing share. */
#pragma once

#include "base/utf8.h"

typedef enum {
    HTTP_TOKEN = 1 << 0,
    HTTP_VALUE = 1 << 1,     /* of a field's value or a reason */
    HTTP_LAX_VALUE = 1 << 2, /* anything that cannot end a line */
    HTTP_TARGET = 1 << 3,
    HTTP_AUTHORITY = 1 << 4,
    HTTP_SPACE = 1 << 5,
} http_class;

extern const uint8_t http_classes[256];

static inline bool http_is(uint8_t byte, http_class class) {
    return http_classes[byte] & class;
}

/* Where the run of that class which starts at `at` ends. */
static inline size_t http_skip(bytes text, size_t at, http_class class) {
    while (at < text.length && http_is(text.data[at], class)) at++;
    return at;
}

bool http_is_all(chars text, http_class class);

static inline bool http_name_is(bytes name, bytes wanted) {
    return name.length == wanted.length && bytes_equal_ignoring_case(name, wanted);
}

/* Without the spaces and tabs around it. */
bytes http_trim(bytes text);

/* Takes the first item of a list with commas. False when none is left. */
bool http_next_item(bytes *list, bytes *item);
bool http_list_has(bytes list, bytes item);

typedef struct {
    bytes name, value; /* without the white space around the value */
} http_field;

/* Takes the first of some well-formed lines of fields. False when none is left. */
bool http_next_field(bytes *fields, http_field *field);
