/* Files of NAME=value lines, as dotenv and Node read them. No input is an error: what is not an assignment is skipped. */
#pragma once

#include "base/bytes.h"

/* Takes the next assignment off the front of `text`, or returns false. `name` points into the text; `value` is overwritten. */
bool env_file_next(bytes *text, bytes *name, buf *value);
