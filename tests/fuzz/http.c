/* However the input is split, the parser gives the same. The first two bytes choose the settings and the split. */
#include "../http-transcript.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < 3) return 0;
    http_parser parser;
    http_parser_init(&parser, data[0] & 1 ? HTTP_RESPONSES : HTTP_REQUESTS);
    parser.lenient = data[0] & 2;
    parser.omits_body = data[0] & 4;
    if (data[0] & 8) parser.head_limit = data[0] >> 2;
    parser.most_fields = data[1] >> 5;

    bytes input = bytes_at(data + 2, size - 2);
    buf whole = transcribe(parser, input, input.length);
    buf split = transcribe(parser, input, data[1] % 32 + 1);
    CHECK(bytes_equal(buf_bytes(&whole), buf_bytes(&split)));
    buf_free(&whole);
    buf_free(&split);
    return 0;
}
