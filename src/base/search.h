/* Finds bytes in bytes, in time linear in their lengths. */
#pragma once

#include <sys/types.h>

#include "base/bytes.h"

/* The offset of the first or last match that is a multiple of `unit` (1 or 2), or -1. `needle` is not empty. */
ssize_t search_first(bytes haystack, bytes needle, size_t unit);
ssize_t search_last(bytes haystack, bytes needle, size_t unit);
