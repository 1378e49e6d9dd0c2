/* From one message to the next: gathers heads that come in pieces, and finds where bodies end (RFC 9112, section 6). */
#include "formats/http/private.h"

void http_parser_init(http_parser *parser, http_direction direction) {
    *parser = (http_parser){.direction = direction, .head_limit = HTTP_DEFAULT_HEAD_LIMIT};
}

void http_parser_free(http_parser *parser) {
    if (parser->partial.data) buf_free(&parser->partial);
}

static bytes take(bytes *input, uint64_t most) {
    bytes taken = bytes_slice(*input, 0, most < input->length ? most : input->length);
    *input = bytes_slice(*input, taken.length, input->length);
    return taken;
}

static void start_fields(http_parser *parser, http_state state) {
    parser->scanned = parser->mark = parser->counted = parser->field_count = 0;
    parser->state = state;
}

/* Separators do not count toward the limit, so they have one of their own: "a: \r\n" is five bytes for one. */
static size_t most_raw_bytes(const http_parser *parser) {
    enum { BYTES_FOR_ONE = 5, START_LINE = 64, MOST = INT32_MAX };
    uint64_t most = (uint64_t)parser->head_limit * BYTES_FOR_ONE + START_LINE;
    return most < MOST ? most : MOST;
}

/* True once a head or the trailers are whole. They are copied only if they come in pieces. */
static bool gather_head(http_parser *parser, bytes *input, http_part *part) {
    size_t earlier = parser->partial.length, most = most_raw_bytes(parser);
    bytes rest = *input;
    bytes head = take(&rest, earlier < most ? most - earlier : 0);
    if (earlier) {
        buf_append(&parser->partial, head);
        head = buf_bytes(&parser->partial);
    }
    http_scan_head(parser, head);
    if (parser->state != STATE_HEAD_DONE && parser->state != STATE_FAILED) {
        if (rest.length) http_fail(parser, "HPE_HEADER_OVERFLOW", "Header overflow");
        else if (!earlier) buf_append(&parser->partial, head);
        *input = rest;
        return false;
    }
    take(input, parser->scanned > earlier ? parser->scanned - earlier : 0);
    if (parser->state == STATE_FAILED) return false;
    size_t blank_line = parser->scanned >= 2 && head.data[parser->scanned - 2] == '\r' ? 2 : 1;
    part->fields = bytes_slice(head, parser->fields_start, parser->scanned - blank_line);
    part->text = parser->seen & SEEN_LAST_CHUNK ? (bytes){0} : bytes_at(head.data + parser->text_start, parser->text_length);
    return true;
}

static bool is_interim(const http_parser *parser) {
    return parser->status / 100 == 1;
}

/* The state in which the body starts. */
static http_state framing_of(const http_parser *parser) {
    bool is_response = parser->direction == HTTP_RESPONSES;
    if (is_response ? parser->omits_body || is_interim(parser) || parser->status == 204 || parser->status == 304
                    : parser->seen & SEEN_CONNECT)
        return STATE_IDLE;
    if (parser->flags & HTTP_CHUNKED) return STATE_CHUNK_START;
    if (parser->seen & SEEN_TRANSFER_ENCODING) return STATE_ENDLESS_BODY;
    if (parser->flags & HTTP_HAS_LENGTH) return parser->remaining ? STATE_COUNTED_BODY : STATE_IDLE;
    return is_response ? STATE_ENDLESS_BODY : STATE_IDLE;
}

static bool conclude_head(http_parser *parser) {
    enum { SWITCHING_PROTOCOLS = 101, OFFER = SEEN_UPGRADE | SEEN_CONNECTION_UPGRADE };
    bool is_request = parser->direction == HTTP_REQUESTS;
    http_state framing = framing_of(parser);
    if (is_request && framing == STATE_ENDLESS_BODY)
        return http_fail(parser, "HPE_INVALID_TRANSFER_ENCODING", "Request has invalid `Transfer-Encoding`");
    if (framing != STATE_IDLE) parser->flags |= HTTP_HAS_BODY;
    bool persists = parser->major > 0 && parser->minor > 0 ? !(parser->seen & SEEN_CLOSE) : parser->seen & SEEN_KEEP_ALIVE;
    if (persists && framing != STATE_ENDLESS_BODY) parser->flags |= HTTP_KEEP_ALIVE;
    if (parser->seen & SEEN_CONNECT ||
        ((parser->seen & OFFER) == OFFER && (is_request || parser->status == SWITCHING_PROTOCOLS)))
        parser->flags |= HTTP_UPGRADE;
    return true;
}

static http_event end_message(http_parser *parser) {
    parser->state = parser->flags & HTTP_KEEP_ALIVE || is_interim(parser) ? STATE_IDLE : STATE_CLOSED;
    return HTTP_END;
}

/* True if a message starts. Line ends may come between messages. */
static bool start_message(http_parser *parser, bytes *input) {
    http_parser_free(parser);
    while (input->length && (input->data[0] == '\r' || input->data[0] == '\n')) take(input, 1);
    if (input->length == 0) return false;
    if (parser->state == STATE_CLOSED) return http_fail(parser, "HPE_CLOSED_CONNECTION", "Data after `Connection: close`");
    parser->flags = parser->seen = parser->status = 0;
    parser->remaining = 0;
    start_fields(parser, parser->direction == HTTP_REQUESTS ? STATE_METHOD : STATE_STATUS);
    return true;
}

static http_event give_body(http_parser *parser, bytes *input, http_part *part) {
    if (input->length == 0) return HTTP_NEED_MORE;
    if (parser->state == STATE_ENDLESS_BODY) {
        part->text = take(input, UINT64_MAX);
        return HTTP_BODY;
    }
    part->text = take(input, parser->remaining);
    parser->remaining -= part->text.length;
    if (parser->remaining == 0 && parser->state == STATE_CHUNK_DATA) parser->state = STATE_CHUNK_DATA_CR;
    return HTTP_BODY;
}

static http_event stalled(const http_parser *parser) {
    return parser->state == STATE_FAILED ? HTTP_FAILED : HTTP_NEED_MORE;
}

http_event http_parse(http_parser *parser, bytes *input, http_part *part) {
    *part = (http_part){0};
    for (;;) {
        http_state state = parser->state;
        if (state <= STATE_FAILED) {
            if (state == STATE_FAILED || !start_message(parser, input)) return stalled(parser);
        } else if (state < STATE_HEAD_DONE) {
            if (input->length == 0 || !gather_head(parser, input, part)) return stalled(parser);
            if (parser->seen & SEEN_LAST_CHUNK) return end_message(parser);
            return conclude_head(parser) ? HTTP_HEAD : HTTP_FAILED;
        } else if (state == STATE_HEAD_DONE) {
            http_parser_free(parser);
            parser->state = framing_of(parser);
            if (parser->state == STATE_IDLE) return end_message(parser);
        } else if (state <= STATE_CHUNK_DATA) {
            return state == STATE_COUNTED_BODY && parser->remaining == 0 ? end_message(parser) : give_body(parser, input, part);
        } else if (state == STATE_LAST_CHUNK) {
            parser->seen |= SEEN_LAST_CHUNK;
            start_fields(parser, STATE_FIELD_START);
        } else {
            if (input->length == 0 || !http_scan_chunk_frame(parser, input->data[0])) return stalled(parser);
            take(input, 1);
        }
    }
}

http_event http_parse_end(http_parser *parser) {
    if (parser->state == STATE_ENDLESS_BODY) return end_message(parser);
    if (parser->state > STATE_FAILED) http_fail(parser, "HPE_INVALID_EOF_STATE", "Invalid EOF state");
    return stalled(parser);
}

bool http_parser_is_idle(const http_parser *parser) {
    return parser->state < STATE_FAILED;
}

bool http_parser_is_in_body(const http_parser *parser) {
    return parser->state >= STATE_HEAD_DONE || (parser->state > STATE_FAILED && parser->seen & SEEN_LAST_CHUNK);
}
