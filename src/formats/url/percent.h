/* Percent-encoding, by the URL Standard. */
#pragma once

#include "base/bytes.h"

/* Which bytes are encoded. Every set holds the controls and all that is not ASCII. */
typedef enum {
    PERCENT_CONTROLS = 1 << 0,
    PERCENT_FRAGMENT = 1 << 1,
    PERCENT_QUERY = 1 << 2,
    PERCENT_SPECIAL_QUERY = 1 << 3,
    PERCENT_PATH = 1 << 4,
    PERCENT_USERINFO = 1 << 5,
    PERCENT_FORM = 1 << 6,      /* a space becomes "+" */
    PERCENT_FILE_PATH = 1 << 7, /* a file system path, in which only "/" has a meaning */
} percent_set;

void percent_encode(buf *out, bytes text, percent_set set);

/* `out` has room for `text.length` bytes. A "%" without two digits stays as it is. Returns the length written. */
size_t percent_decode(bytes text, bool plus_is_space, uint8_t *out);
