/*
 * For any builtin's C: a string and an encoding to bytes, and back. JS passes the encoding as the number that `encodingId` of
 * encodings.js gives.
 */
#pragma once

#include "base/encoding.h"
#include "engine/binding.h"

#define ARG_ENCODING(...) ARG_INTEGER(ENCODING_UTF8, ENCODING_HEX, __VA_ARGS__) /* integer; UTF-8 if left out */

/* What Buffer's toString gives. */
js_value buffer_to_string(js_env *env, bytes data, encoding kind);

/* Borrows the bytes of a view, or of a string in that encoding, until JS next runs or the binding returns. Throws otherwise. */
bool buffer_to_bytes(js_env *env, js_value value, encoding kind, bytes *out);
