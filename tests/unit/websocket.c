#include "formats/websocket/frames.h"

#include <setjmp.h>

#include <cmocka.h>

#include "../websocket-transcript.h"

/* Whole, and split at every byte. */
static void expect(bytes input, const char *expected) {
    const size_t steps[] = {input.length, 1};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        buf transcript = transcribe_frames((ws_parser){.message_limit = 8}, input, steps[i]);
        assert_string_equal(buf_text(&transcript), expected);
        buf_free(&transcript);
    }
}

static void reads_messages(void **state) {
    (void)state;
    expect(BYTES("\x81\x02hi\x82\x00\x82\x7E\x00\x01x\x81\x7F\0\0\0\0\0\0\0\x01y"), "1:hi 2: 2:x 1:y ");
    expect(BYTES("\x01\x01\xC3\x89\x01p\x00\x00\x80\x01\xA9\x8A\x00"), "9:p 1:\xC3\xA9 10: ");
    expect(BYTES("\x88\x04\x03\xE8ok\x88\x00"), "8:ok 1000 8: 1005 ");
}

static void refuses_bad_frames(void **state) {
    (void)state;
    const bytes frames[] = {
        BYTES("\x81\x81"),         BYTES("\xC1\x00"),         BYTES("\x91\x00"),  BYTES("\x83\x00"),
        BYTES("\x8B\x00"),         BYTES("\x80\x00"),         BYTES("\x09\x00"),  BYTES("\x89\x7E\x00\x7E"),
        BYTES("\x01\x00\x81\x00"), BYTES("\x88\x02\x03\xED"), BYTES("\x88\x01x"),
    };
    for (size_t i = 0; i < COUNT_OF(frames); i++) expect(frames[i], "failed 1002");
    expect(BYTES("\x81\x01\xC3"), "failed 1007");
    expect(BYTES("\x88\x03\x03\xE8\xFF"), "failed 1007");
}

static void limits_the_whole_message(void **state) {
    (void)state;
    expect(BYTES("\x02\x05hello\x80\x04"), "failed 1009");
    expect(BYTES("\x82\x7F\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF"), "failed 1009");
}

static void writes_masked_frames(void **state) {
    (void)state;
    static const uint8_t mask[] = {1, 2, 3, 4}, zeroes[65536];
    const struct {
        size_t length;
        bytes header;
    } cases[] = {{125, BYTES("\x82\xFD")}, {126, BYTES("\x82\xFE\x00\x7E")}, {65536, BYTES("\x82\xFF\0\0\0\0\0\x01\0\0")}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        buf frame = {0};
        assert_true(ws_append_frame(&frame, WS_BINARY, bytes_at(zeroes, cases[i].length), mask));
        assert_true(bytes_starts_with(buf_bytes(&frame), cases[i].header));
        bytes rest = bytes_slice(buf_bytes(&frame), cases[i].header.length, frame.length);
        assert_int_equal(rest.length, WS_MASK_SIZE + cases[i].length);
        for (size_t at = 0; at < rest.length; at++) assert_int_equal(rest.data[at], mask[at % WS_MASK_SIZE]);
        buf_free(&frame);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_messages),
        cmocka_unit_test(refuses_bad_frames),
        cmocka_unit_test(limits_the_whole_message),
        cmocka_unit_test(writes_masked_frames),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
