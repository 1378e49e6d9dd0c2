/* For the unit test and the fuzzer: what the frame parser makes of some input, given `step` bytes at a time. */
#pragma once

#include "formats/websocket/frames.h"

static inline buf transcribe_frames(ws_parser parser, bytes input, size_t step) {
    buf out = {0};
    for (size_t at = 0; at < input.length && !parser.error; at += step) {
        bytes piece = bytes_slice(input, at, input.length - at < step ? input.length : at + step), payload;
        for (ws_event event; (event = ws_parse(&parser, &piece, &payload)) != WS_NEED_MORE && event != WS_FAILED;) {
            buf_printf(&out, "%d:", event);
            buf_append(&out, payload);
            if (event == WS_CLOSE) buf_printf(&out, " %d", parser.close_code);
            buf_append_byte(&out, ' ');
        }
        CHECK(parser.error || piece.length == 0);
        CHECK(parser.message.length <= parser.message_limit);
    }
    if (parser.error) buf_printf(&out, "failed %d", parser.error_code);
    ws_parser_free(&parser);
    return out;
}
