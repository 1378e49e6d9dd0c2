#include "formats/websocket/frames.h"

#include "base/utf8.h"

enum { FINAL = 0x80, COMPRESSED = 0x40, RESERVED = 0x30, OPCODE = 0x0F, MASKED = 0x80, LENGTH = 0x7F };
enum { CONTINUATION = 0, TWO_BYTE_LENGTH = 126, EIGHT_BYTE_LENGTH = 127 };

static ws_event fail(ws_parser *parser, int code, const char *error) {
    parser->error_code = code;
    parser->error = error;
    return WS_FAILED;
}

static bytes take(bytes *input, uint64_t most) {
    bytes taken = bytes_at(input->data, most < input->length ? (size_t)most : input->length);
    if (taken.length) *input = bytes_slice(*input, taken.length, input->length);
    return taken;
}

static size_t header_size(const ws_parser *parser) {
    int length = parser->header_length < 2 ? 0 : parser->header[1] & LENGTH;
    return length == EIGHT_BYTE_LENGTH ? 10 : length == TWO_BYTE_LENGTH ? 4 : 2;
}

static const char *fault_in_header(const ws_parser *parser) {
    uint8_t first = parser->header[0], opcode = first & OPCODE;
    bool starts_message = opcode == WS_TEXT || opcode == WS_BINARY;
    if (parser->header[1] & MASKED) return "Frame cannot be masked";
    if (first & RESERVED || (first & COMPRESSED && !(parser->allows_compression && starts_message)))
        return "Reserved bits must be clear";
    if (starts_message) return parser->message_opcode ? "Expected a continuation frame" : NULL;
    if (opcode == CONTINUATION) return parser->message_opcode ? NULL : "Unexpected continuation frame";
    if (opcode < WS_CLOSE || opcode > WS_PONG) return "Invalid opcode received";
    return first & FINAL && parser->remaining <= WS_LONGEST_CONTROL ? NULL : "Control frame either too large or fragmented";
}

static ws_event begin_frame(ws_parser *parser) {
    size_t size = header_size(parser);
    parser->remaining = size == 2 ? parser->header[1] & LENGTH : 0;
    for (size_t i = 2; i < size; i++) parser->remaining = parser->remaining << 8 | parser->header[i];
    const char *fault = fault_in_header(parser);
    if (fault) return fail(parser, WS_PROTOCOL_ERROR, fault);

    uint8_t opcode = parser->header[0] & OPCODE;
    if (opcode < WS_CLOSE && parser->remaining > parser->message_limit - parser->message.length)
        return fail(parser, WS_TOO_BIG, "Message is too large");
    if (opcode == WS_TEXT || opcode == WS_BINARY) {
        parser->message_opcode = opcode;
        parser->is_compressed = parser->header[0] & COMPRESSED;
    }
    parser->header_length = parser->control_length = 0;
    parser->in_payload = true;
    return WS_NEED_MORE;
}

static ws_event end_close(ws_parser *parser, bytes *payload) {
    bytes code_bytes = take(payload, 2);
    parser->close_code = WS_NO_CODE;
    if (code_bytes.length == 0) return WS_CLOSE;
    int code = code_bytes.length == 2 ? code_bytes.data[0] << 8 | code_bytes.data[1] : 0;
    bool is_defined = (code >= 1000 && code <= 1003) || (code >= 1007 && code <= 1014) || (code >= 3000 && code <= 4999);
    if (!is_defined) return fail(parser, WS_PROTOCOL_ERROR, "Invalid status code");
    parser->close_code = code;
    return utf8_is_valid(*payload) ? WS_CLOSE : fail(parser, WS_BAD_DATA, "Invalid UTF-8");
}

static ws_event read_control(ws_parser *parser, bytes piece, bytes *payload) {
    if (piece.length) memcpy(parser->control + parser->control_length, piece.data, piece.length);
    parser->control_length += piece.length;
    if (parser->remaining) return WS_NEED_MORE;
    *payload = bytes_at(parser->control, parser->control_length);
    ws_event opcode = parser->header[0] & OPCODE;
    return opcode == WS_CLOSE ? end_close(parser, payload) : opcode;
}

static ws_event read_message(ws_parser *parser, bytes piece, bytes *payload) {
    bool ends = parser->remaining == 0 && parser->header[0] & FINAL;
    /* A message that comes in one piece is not copied. */
    if (!ends || parser->message.length) {
        if (!buf_try_reserve(&parser->message, piece.length)) return fail(parser, WS_TOO_BIG, "Message is too large");
        buf_append(&parser->message, piece);
        piece = buf_bytes(&parser->message);
    }
    if (!ends) return WS_NEED_MORE;
    ws_event opcode = parser->message_opcode;
    parser->message_opcode = 0;
    *payload = piece;
    if (opcode == WS_TEXT && !parser->is_compressed && !utf8_is_valid(piece)) return fail(parser, WS_BAD_DATA, "Invalid UTF-8");
    return opcode;
}

ws_event ws_parse(ws_parser *parser, bytes *input, bytes *payload) {
    if (parser->error) return WS_FAILED;
    if (!parser->message_opcode) buf_free(&parser->message);
    for (;;) {
        if (!parser->in_payload) {
            while (parser->header_length < header_size(parser) && input->length)
                parser->header[parser->header_length++] = *take(input, 1).data;
            if (parser->header_length < header_size(parser)) return WS_NEED_MORE;
            if (begin_frame(parser) == WS_FAILED) return WS_FAILED;
        }
        bytes piece = take(input, parser->remaining);
        parser->remaining -= piece.length;
        parser->in_payload = parser->remaining > 0;
        bool is_control = (parser->header[0] & OPCODE) >= WS_CLOSE;
        ws_event event = is_control ? read_control(parser, piece, payload) : read_message(parser, piece, payload);
        if (event != WS_NEED_MORE || input->length == 0) return event;
    }
}

bool ws_append_frame(buf *out, ws_event opcode, bytes payload, const uint8_t mask[WS_MASK_SIZE]) {
    if (!buf_try_reserve(out, WS_LONGEST_HEADER + WS_MASK_SIZE + payload.length)) return false;
    int extra = payload.length > UINT16_MAX ? 8 : payload.length >= TWO_BYTE_LENGTH ? 2 : 0;
    buf_append_byte(out, FINAL | opcode);
    buf_append_byte(out, MASKED | (extra == 8 ? EIGHT_BYTE_LENGTH : extra == 2 ? TWO_BYTE_LENGTH : payload.length));
    while (extra--) buf_append_byte(out, (uint8_t)((uint64_t)payload.length >> extra * 8));
    buf_append(out, bytes_at(mask, WS_MASK_SIZE));

    uint8_t *masked = out->data + out->length;
    uint32_t key;
    memcpy(&key, mask, sizeof key);
    size_t at = 0;
    for (uint64_t word; payload.length - at >= sizeof word; at += sizeof word) {
        memcpy(&word, payload.data + at, sizeof word);
        word ^= (uint64_t)key << 32 | key;
        memcpy(masked + at, &word, sizeof word);
    }
    for (; at < payload.length; at++) masked[at] = payload.data[at] ^ mask[at % WS_MASK_SIZE];
    out->length += payload.length;
    return true;
}
