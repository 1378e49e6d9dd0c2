/* However the input is split, the parser gives the same. The first two bytes choose the settings and the split. */
#include "../websocket-transcript.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < 3) return 0;
    ws_parser parser = {.message_limit = data[0] & 2 ? data[0] : 1 << 20, .allows_compression = data[0] & 1};
    bytes input = bytes_at(data + 2, size - 2);
    buf whole = transcribe_frames(parser, input, input.length);
    buf split = transcribe_frames(parser, input, data[1] % 32 + 1);
    CHECK(bytes_equal(buf_bytes(&whole), buf_bytes(&split)));
    buf_free(&whole);
    buf_free(&split);
    return 0;
}
