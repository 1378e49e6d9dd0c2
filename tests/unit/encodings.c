/* The quick routes of the text codecs and of search, against one-character-at-a-time definitions, on seeded input. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib.h>
#include <unicode/ustring.h>

#include "base/base64.h"
#include "base/hex.h"
#include "base/search.h"

enum { ROUNDS = 20000, MOST = 700, UNTOUCHED = 0xA5 };

static GRand *source;

static size_t below(size_t limit) {
    return (size_t)g_rand_int_range(source, 0, (int32_t)limit);
}

/* Characters of up to a chosen size, often at the edges of their ranges, and now and then a lone surrogate. */
static size_t random_units(uint16_t *units) {
    static const uint32_t edges[] = {0, 0x80, 0x800, 0xD800, 0xE000, 0x10000, 0x110000};
    size_t length = 0, wanted = below(MOST - 1), ranges = 1 + below(COUNT_OF(edges) - 1), rarity = 1 + below(40);
    while (length < wanted) {
        size_t range = below(rarity) ? 0 : below(ranges), span = edges[range + 1] - edges[range];
        uint32_t code_point = edges[range] + (uint32_t)(below(4) ? below(span) : below(2) * (span - 1));
        U16_APPEND_UNSAFE(units, length, code_point);
    }
    return length;
}

static bytes reference_utf8(const uint16_t *units, size_t length, uint8_t *out) {
    int32_t size;
    u_strToUTF8WithSub((char *)out, 3 * MOST, &size, units, (int32_t)length, UTF8_REPLACEMENT, NULL, &(UErrorCode){0});
    return bytes_at(out, (size_t)size);
}

static void assert_untouched(const uint8_t *from, const uint8_t *to) {
    while (from < to && *from == UNTOUCHED) from++;
    assert_ptr_equal(from, to);
}

static void utf8_encodes_whole_characters_and_nothing_more(void **state) {
    (void)state;
    for (int round = 0; round < ROUNDS; round++) {
        uint16_t units[MOST];
        uint8_t expected[3 * MOST], out[3 * MOST];
        chars text = {units, random_units(units), true};
        bytes whole = reference_utf8(units, text.length, expected);
        assert_int_equal(utf8_length(text), whole.length);
        size_t room = round % 2 ? sizeof out : below(whole.length + 1), fitting = room < whole.length ? room : whole.length;
        while (fitting < whole.length && (expected[fitting] & 0xC0) == 0x80) fitting--;
        memset(out, UNTOUCHED, sizeof out);
        assert_int_equal(utf8_encode(text, bytes_at(out, room), NULL), fitting);
        assert_memory_equal(out, expected, fitting);
        assert_untouched(out + fitting, out + sizeof out);
    }
}

static void utf8_decodes_and_validates_damaged_text(void **state) {
    (void)state;
    static const uint8_t awkward[] = {0x41, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC0, 0xC1, 0xC2, 0xE0, 0xED, 0xF0, 0xF4, 0xF5};
    for (int round = 0; round < 4 * ROUNDS; round++) {
        uint16_t units[3 * MOST], expected[3 * MOST];
        uint8_t memory[3 * MOST];
        bytes text = reference_utf8(units, random_units(units), memory);
        for (size_t at = below(text.length + 1), left = below(4); left > 0 && at < text.length; left--)
            memory[at++] = awkward[below(sizeof awkward)];
        int32_t length, replaced;
        u_strFromUTF8WithSub(expected, 3 * MOST, &length, (char *)memory, (int32_t)text.length, UTF8_REPLACEMENT, &replaced,
                             &(UErrorCode){0});
        assert_int_equal(utf8_decode(text, units), length);
        assert_memory_equal(units, expected, (size_t)length * sizeof *units);
        assert_int_equal(utf8_is_valid(text), replaced == 0);
    }
}

static bytes random_bytes(uint8_t *memory, size_t most, size_t values) {
    bytes data = {memory, below(most)};
    for (size_t i = 0; i < data.length; i++) memory[i] = (uint8_t)below(values);
    return data;
}

static void base64_round_trips_past_stray_characters(void **state) {
    (void)state;
    for (int round = 0; round < ROUNDS; round++) {
        uint8_t memory[MOST], text[2 * MOST], out[MOST];
        bytes data = random_bytes(memory, MOST, 256);
        bool url_safe = round % 2;
        size_t length = base64_encoded_length(data.length, url_safe);
        base64_encode(data, url_safe, text);
        char *expected = g_base64_encode(data.data, data.length);
        if (url_safe) g_strdelimit(g_strdelimit(expected, "+", '-'), "/", '_');
        assert_memory_equal(text, expected, length);
        g_free(expected);

        size_t at = below(length + 1);
        uint8_t stray = (uint8_t)below(256);
        memmove(text + at + 1, text + at, length - at);
        text[at] = g_ascii_isalnum(stray) || strchr("+/-_=", stray) ? '\n' : stray;
        memset(out, UNTOUCHED, sizeof out);
        assert_int_equal(base64_decode((chars){text, length + 1}, bytes_at(out, sizeof out)), data.length);
        assert_memory_equal(out, memory, data.length);
        assert_untouched(out + data.length, out + sizeof out);
    }
}

static void hex_stops_at_the_first_bad_pair(void **state) {
    (void)state;
    for (int round = 0; round < ROUNDS; round++) {
        uint8_t memory[MOST], text[2 * MOST], out[MOST];
        bytes data = random_bytes(memory, MOST, 256);
        hex_encode(data, text);
        size_t at = below(2 * data.length + 1);
        uint8_t stray = (uint8_t)below(256);
        text[at] = g_ascii_isxdigit(stray) ? 'g' : stray;
        memset(out, UNTOUCHED, sizeof out);
        assert_int_equal(hex_decode((chars){text, 2 * data.length}, bytes_at(out, sizeof out)), at / 2);
        assert_memory_equal(out, memory, at / 2);
        assert_untouched(out + at / 2, out + sizeof out);
    }
}

static void search_finds_the_first_and_last_aligned_match(void **state) {
    (void)state;
    for (int round = 0; round < ROUNDS; round++) {
        uint8_t haystack_memory[MOST], needle_memory[24];
        bytes haystack = random_bytes(haystack_memory, MOST, 2), needle = random_bytes(needle_memory, 24, 2);
        if (needle.length == 0) continue;
        size_t unit = 1 + below(2);
        ssize_t first = -1, last = -1;
        for (size_t at = 0; at + needle.length <= haystack.length; at += unit) {
            if (memcmp(haystack.data + at, needle.data, needle.length) == 0) last = (ssize_t)at;
            if (first < 0) first = last;
        }
        assert_int_equal(search_first(haystack, needle, unit), first);
        assert_int_equal(search_last(haystack, needle, unit), last);
    }
}

int main(void) {
    source = g_rand_new_with_seed(1);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(utf8_encodes_whole_characters_and_nothing_more),
        cmocka_unit_test(utf8_decodes_and_validates_damaged_text),
        cmocka_unit_test(base64_round_trips_past_stray_characters),
        cmocka_unit_test(hex_stops_at_the_first_bad_pair),
        cmocka_unit_test(search_finds_the_first_and_last_aligned_match),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
