#pragma once

#include "base/utf8.h"

/* Writes two lower-case digits for each byte. */
void hex_encode(bytes data, uint8_t *out);

/* Stops at the first pair that is not two digits, or when `out` is full. Returns the bytes written. */
size_t hex_decode(chars text, bytes out);
