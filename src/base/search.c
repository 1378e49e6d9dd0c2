#include "base/search.h"

#include "base/memory.h"

/* The `index`th byte from the start, or from the end. */
static inline uint8_t byte_from(bytes data, size_t index, bool backward) {
    return data.data[backward ? data.length - 1 - index : index];
}

/* Knuth, Morris and Pratt's search: slower than the C library on ordinary data, and never quadratic. */
static ssize_t search_steadily(bytes haystack, bytes needle, size_t unit, bool backward) {
    size_t *borders = memory_zeroed((needle.length + 1) * sizeof *borders);
    for (size_t i = 1, matched = 0; i < needle.length; i++) {
        uint8_t byte = byte_from(needle, i, backward);
        while (matched && byte != byte_from(needle, matched, backward)) matched = borders[matched];
        borders[i + 1] = matched += byte == byte_from(needle, matched, backward);
    }
    ssize_t found = -1;
    for (size_t i = 0, matched = 0; i < haystack.length && found < 0; i++) {
        uint8_t byte = byte_from(haystack, i, backward);
        while (matched && byte != byte_from(needle, matched, backward)) matched = borders[matched];
        matched += byte == byte_from(needle, matched, backward);
        if (matched < needle.length) continue;
        size_t offset = backward ? haystack.length - 1 - i : i + 1 - needle.length;
        if (offset % unit == 0) found = (ssize_t)offset;
        matched = borders[matched];
    }
    free(borders);
    return found;
}

/* Looking for the needle's first byte is much the quickest way, unless that byte proves common. */
static const uint8_t *find(bytes haystack, bytes needle) {
    enum { FREE_MISSES = 4, BYTES_PER_MISS = 64 };
    if (needle.length > haystack.length) return NULL;
    size_t starts = haystack.length - needle.length + 1, at = 0;
    for (size_t misses = 0; misses < FREE_MISSES + at / (BYTES_PER_MISS + needle.length); misses++) {
        const uint8_t *match = memchr(haystack.data + at, needle.data[0], starts - at);
        if (!match || memcmp(match, needle.data, needle.length) == 0) return match;
        at = (size_t)(match - haystack.data) + 1;
    }
    return memmem(haystack.data + at, haystack.length - at, needle.data, needle.length);
}

ssize_t search_first(bytes haystack, bytes needle, size_t unit) {
    const uint8_t *match = find(haystack, needle);
    if (!match) return -1;
    size_t offset = (size_t)(match - haystack.data);
    return offset % unit == 0 ? (ssize_t)offset : search_steadily(haystack, needle, unit, false);
}

ssize_t search_last(bytes haystack, bytes needle, size_t unit) {
    if (needle.length > haystack.length) return -1;
    size_t starts = haystack.length - needle.length + 1, compared = 0;
    while (compared <= 4 * haystack.length) {
        const uint8_t *match = memrchr(haystack.data, needle.data[0], starts);
        if (!match) return -1;
        starts = (size_t)(match - haystack.data);
        if (starts % unit == 0 && memcmp(match, needle.data, needle.length) == 0) return (ssize_t)starts;
        compared += needle.length;
    }
    return search_steadily(bytes_slice(haystack, 0, starts + needle.length), needle, unit, true);
}
