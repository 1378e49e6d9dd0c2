/* Runs the HTTP parser over input that comes in pieces, and writes down what it gave. */
#pragma once

#include "base/memory.h"
#include "formats/http/parser.h"

static void transcribe_fields(buf *out, bytes fields) {
    for (http_field field; http_next_field(&fields, &field);) {
        buf_append_byte(out, '{');
        buf_append(out, field.name);
        buf_append_byte(out, '=');
        buf_append(out, field.value);
        buf_append_byte(out, '}');
    }
}

/* Gives "[GET /path 1.1 keep-alive]{name=value}body{trailer=value}$" for each message, and "!HPE_..." for a failure. */
static void transcribe_event(buf *out, const http_parser *parser, http_event event, http_part part) {
    if (event == HTTP_HEAD) {
        if (parser->direction == HTTP_REQUESTS) buf_printf(out, "[%s ", http_methods[parser->method]);
        else buf_printf(out, "[%u ", parser->status);
        buf_append(out, part.text);
        buf_printf(out, " %u.%u%s%s]", parser->major, parser->minor, parser->flags & HTTP_KEEP_ALIVE ? " keep-alive" : "",
                   parser->flags & HTTP_UPGRADE ? " upgrade" : "");
    }
    if (event == HTTP_BODY) buf_append(out, part.text);
    if (event == HTTP_HEAD || event == HTTP_END) transcribe_fields(out, part.fields);
    if (event == HTTP_END) buf_append_byte(out, '$');
    if (event == HTTP_FAILED) buf_printf(out, "!%s", parser->error);
}

/* `parser` is a fresh one. Each piece is a block of its own, so that the sanitizers see any read outside it. */
static buf transcribe(http_parser parser, bytes input, size_t piece_size) {
    buf out = {0};
    http_event event = HTTP_NEED_MORE;
    for (size_t at = 0; at < input.length && event != HTTP_FAILED; at += piece_size) {
        size_t size = input.length - at < piece_size ? input.length - at : piece_size;
        uint8_t *piece = memcpy(memory_allocate(size), input.data + at, size);
        bytes rest = {piece, size};
        do {
            http_part part;
            event = http_parse(&parser, &rest, &part);
            transcribe_event(&out, &parser, event, part);
        } while (event != HTTP_NEED_MORE && event != HTTP_FAILED);
        CHECK(event == HTTP_FAILED || rest.length == 0);
        free(piece);
    }
    if (event != HTTP_FAILED) transcribe_event(&out, &parser, http_parse_end(&parser), (http_part){0});
    http_parser_free(&parser);
    return out;
}
