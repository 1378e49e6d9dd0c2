/*
 * A strict HTTP/1.1 parser, for requests or responses. It is pulled: each call takes bytes from the front of the input and
 * gives one event. Input may be split anywhere. Between messages it holds no memory.
 *
 *     for (http_event event; (event = http_parse(&parser, &input, &part)) != HTTP_NEED_MORE;) ...
 */
#pragma once

#include "formats/http/grammar.h"

enum { HTTP_DEFAULT_HEAD_LIMIT = 16 * 1024 };

typedef enum { HTTP_REQUESTS, HTTP_RESPONSES } http_direction;

typedef enum {
    HTTP_NEED_MORE, /* all of the input has been taken */
    HTTP_HEAD,      /* `part` has `text` and `fields`, and the parser describes the message; 1xx responses are messages too */
    HTTP_BODY,      /* `part.text` is a piece of the body, never empty, without its framing */
    HTTP_END,       /* `part.fields` has the trailers */
    HTTP_FAILED,    /* see `error` and `reason`; the input starts at the fault, and every later call fails too */
} http_event;

/* Borrowed from the input or the parser, until the next call. */
typedef struct {
    bytes text;   /* of a head: the request's target, or the response's reason */
    bytes fields; /* for http_next_field */
} http_part;

/* What a head says. */
enum {
    HTTP_KEEP_ALIVE = 1 << 0, /* the connection can carry another message */
    HTTP_UPGRADE = 1 << 1,    /* CONNECT, or an upgrade asked for or granted: what follows HTTP_END may be another protocol */
    HTTP_CHUNKED = 1 << 2,
    HTTP_HAS_LENGTH = 1 << 3,
    HTTP_HAS_BODY = 1 << 4,
    HTTP_HAS_HOST = 1 << 5,
    HTTP_HAS_EXPECT = 1 << 6,
};

typedef struct {
    /* The caller may change these between calls. */
    uint32_t head_limit;  /* target, names and values together must stay below it; likewise trailers */
    uint32_t most_fields; /* 0 is no limit */
    bool lenient;         /* allows control characters in values, bare LF line ends, and chunks with a Content-Length */
    bool omits_body;      /* the response answers HEAD, or grants CONNECT; it may also be set at HTTP_HEAD */

    /* From HTTP_HEAD until the next message starts. */
    uint8_t method; /* an index into http_methods */
    uint8_t major, minor;
    uint16_t status;
    unsigned flags;
    uint64_t remaining; /* at HTTP_HEAD, the Content-Length */

    /* After HTTP_FAILED. The names are llhttp's, which programs know: "HPE_INVALID_METHOD". */
    const char *error, *reason;

    /* Private. */
    uint8_t direction, state;
    unsigned seen;
    uint32_t scanned, mark, name_length, text_start, text_length, fields_start, counted, field_count;
    buf partial;
} http_parser;

/* Those of HTTP, sorted, and then those that only RTSP has. NULL follows the last. */
enum { HTTP_METHOD_COUNT = 35 };
extern const char *const http_methods[];

void http_parser_init(http_parser *parser, http_direction direction);
void http_parser_free(http_parser *parser);

http_event http_parse(http_parser *parser, bytes *input, http_part *part);

/* The input has ended: HTTP_END if that ends a body, HTTP_NEED_MORE between messages, and else HTTP_FAILED. */
http_event http_parse_end(http_parser *parser);

/* Whether no part of a message has come since the last one ended. */
bool http_parser_is_idle(const http_parser *parser);

/* Whether it is inside a message, past the head. */
bool http_parser_is_in_body(const http_parser *parser);
