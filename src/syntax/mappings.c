#include "syntax/mappings.h"

#include <stdlib.h>

enum { MOST_FIELDS = 5, DIGIT_BITS = 5, CONTINUES = 1 << DIGIT_BITS };

/* A base64 VLQ, as the 32 bits that are to be added. */
static bool read_delta(bytes text, size_t *offset, uint32_t *delta) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint64_t value = 0;
    for (unsigned bits = 0; *offset < text.length && bits <= 32; bits += DIGIT_BITS) {
        const char *found = memchr(digits, text.data[(*offset)++], sizeof digits - 1);
        if (!found) break;
        value |= (uint64_t)((found - digits) % CONTINUES) << bits;
        if (found - digits >= CONTINUES) continue;
        *delta = value & 1 ? -(uint32_t)(value >> 1) : (uint32_t)(value >> 1);
        return true;
    }
    return false;
}

static int compare(const void *left, const void *right) {
    const mapping *a = left, *b = right;
    if (a->line != b->line) return a->line < b->line ? -1 : 1;
    return (a->column > b->column) - (a->column < b->column);
}

static bool at_separator(bytes text, size_t offset) {
    return offset == text.length || text.data[offset] == ',' || text.data[offset] == ';';
}

buf mappings_decode(bytes text) {
    buf decoded = {0};
    uint32_t line = 0, fields[MOST_FIELDS] = {0}, delta;
    for (size_t offset = 0; offset < text.length; offset++) {
        size_t count = 0;
        while (!at_separator(text, offset) && count < MOST_FIELDS && read_delta(text, &offset, &delta))
            fields[count++] += delta;
        if (!at_separator(text, offset)) break;
        mapping segment = {(int32_t)line,      (int32_t)fields[0], count >= 4 ? (int32_t)fields[1] : -1,
                           (int32_t)fields[2], (int32_t)fields[3], count == 5 ? (int32_t)fields[4] : -1};
        if (count) buf_append(&decoded, bytes_at(&segment, sizeof segment));
        if (offset < text.length && text.data[offset] == ';') {
            line++;
            fields[0] = 0;
        }
    }
    if (decoded.length) qsort(decoded.data, decoded.length / sizeof(mapping), sizeof(mapping), compare);
    return decoded;
}

const mapping *mappings_find(bytes decoded, int32_t line, int32_t column) {
    const mapping *all = (const mapping *)(const void *)decoded.data, wanted = {line, column};
    size_t low = 0;
    for (size_t high = decoded.length / sizeof(mapping); low < high;) {
        size_t middle = low + (high - low) / 2;
        if (compare(&all[middle], &wanted) <= 0) low = middle + 1;
        else high = middle;
    }
    return low ? &all[low - 1] : NULL;
}
