#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include "../http-transcript.h"
#include "formats/http/writer.h"

#define CHUNKED "POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n"
#define CHUNKED_HEAD "[POST / 1.1 keep-alive]{Transfer-Encoding=chunked}"

static http_parser parser_of(http_direction direction) {
    http_parser parser;
    http_parser_init(&parser, direction);
    return parser;
}

static void expect_from(http_parser parser, const char *input, const char *expected) {
    for (size_t piece_size = 1; piece_size <= strlen(input); piece_size++) {
        buf actual = transcribe(parser, bytes_of_text(input), piece_size);
        assert_string_equal(buf_text(&actual), expected);
        buf_free(&actual);
    }
}

static void expect_request(const char *input, const char *expected) {
    expect_from(parser_of(HTTP_REQUESTS), input, expected);
}

static void expect_response(const char *input, const char *expected) {
    expect_from(parser_of(HTTP_RESPONSES), input, expected);
}

static void reads_requests(void **state) {
    (void)state;
    expect_request("GET /a?b HTTP/1.1\r\nA:  b c \r\nB:\r\n\r\n", "[GET /a?b 1.1 keep-alive]{A=b c}{B=}$");
    expect_request("PUT / HTTP/1.1\r\nContent-Length: 2\r\n\r\nhi\r\nHEAD * HTTP/1.0\r\n\r\n",
                   "[PUT / 1.1 keep-alive]{Content-Length=2}hi$[HEAD * 1.0]$");
    expect_request(CHUNKED "2;a=\"b\\\"\";c\r\nhi\r\n00A\r\n0123456789\r\n0\r\nSum: 1\r\n\r\n",
                   CHUNKED_HEAD "hi0123456789{Sum=1}$");
    expect_request("CONNECT a:1 HTTP/1.1\r\n\r\n", "[CONNECT a:1 1.1 keep-alive upgrade]$");
    expect_request("GET http://a/ HTTP/1.1\r\nConnection: close, Upgrade\r\nUpgrade: b\r\n\r\n",
                   "[GET http://a/ 1.1 upgrade]{Connection=close, Upgrade}{Upgrade=b}$");
}

static void knows_every_method(void **state) {
    (void)state;
    for (size_t method = 0; http_methods[method]; method++) {
        buf input = {0}, expected = {0};
        bool is_connect = strcmp(http_methods[method], "CONNECT") == 0;
        buf_printf(&input, "%s / %s/1.0\r\n\r\n", http_methods[method], method < HTTP_METHOD_COUNT ? "HTTP" : "RTSP");
        buf_printf(&expected, "[%s / 1.0%s]$", http_methods[method], is_connect ? " upgrade" : "");
        expect_request(buf_text(&input), buf_text(&expected));
        buf_free(&input);
        buf_free(&expected);
    }
}

static void reads_responses(void **state) {
    (void)state;
    expect_response("HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 200 OK\r\n\r\nall",
                    "[100 Continue 1.1 keep-alive]$[200 OK 1.1]all$");
    expect_response("HTTP/1.1 304\r\nContent-Length: 5\r\n\r\n", "[304  1.1 keep-alive]{Content-Length=5}$");
    expect_response("HTTP/1.1 200 OK\r\nContent-Length: 5\r\n\r\nab",
                    "[200 OK 1.1 keep-alive]{Content-Length=5}ab!HPE_INVALID_EOF_STATE");
    http_parser to_head = parser_of(HTTP_RESPONSES);
    to_head.omits_body = true;
    expect_from(to_head, "HTTP/1.1 200 OK\r\nContent-Length: 5\r\n\r\n", "[200 OK 1.1 keep-alive]{Content-Length=5}$");
}

static void refuses_malformed_heads(void **state) {
    (void)state;
    expect_request("get", "!HPE_INVALID_METHOD");
    expect_request("GET a HTTP/1.1\r\n", "!HPE_INVALID_URL");
    expect_request("GET / HTTP/1.2\r\n", "!HPE_INVALID_VERSION");
    expect_request("GET / HTTP/1.1\r\nA : b\r\n", "!HPE_INVALID_HEADER_TOKEN");
    expect_request("GET / HTTP/1.1\r\nA: b\r\n c\r\n", "!HPE_INVALID_HEADER_TOKEN");
    expect_request("GET / HTTP/1.1\r\nA: b\nC: d\r\n", "!HPE_CR_EXPECTED");
    expect_request("GET / HTTP/1.1\r\nA: b\rC: d\r\n", "!HPE_LF_EXPECTED");
    expect_request("GET / HTTP/1.0\r\n\r\nGET", "[GET / 1.0]$!HPE_CLOSED_CONNECTION");
    expect_response("HTTP/1.1 20 OK\r\n", "!HPE_INVALID_STATUS");
}

static void refuses_ambiguous_framing(void **state) {
    (void)state;
    expect_request("PUT / HTTP/1.1\r\nContent-Length: 1\r\nContent-Length: 1\r\n", "!HPE_UNEXPECTED_CONTENT_LENGTH");
    expect_request("PUT / HTTP/1.1\r\nContent-Length: 18446744073709551616\r\n", "!HPE_INVALID_CONTENT_LENGTH");
    expect_request("PUT / HTTP/1.1\r\nTransfer-Encoding: chunked, gzip\r\n", "!HPE_INVALID_TRANSFER_ENCODING");
    expect_request("PUT / HTTP/1.1\r\nTransfer-Encoding: gzip\r\n\r\n", "!HPE_INVALID_TRANSFER_ENCODING");
    expect_response("HTTP/1.1 200 OK\r\nContent-Length: 1\r\nTransfer-Encoding: chunked\r\n", "!HPE_INVALID_TRANSFER_ENCODING");
    expect_request(CHUNKED "10000000000000000\r\n", CHUNKED_HEAD "!HPE_INVALID_CHUNK_SIZE");
    expect_request(CHUNKED "1\r\nab\r\n", CHUNKED_HEAD "a!HPE_STRICT");
    expect_request(CHUNKED "0\r\nContent-Length: 1\r\n", CHUNKED_HEAD "!HPE_INVALID_CONTENT_LENGTH");
}

static void keeps_to_the_limit(void **state) {
    (void)state;
    http_parser parser = parser_of(HTTP_REQUESTS);
    parser.head_limit = 5;
    expect_from(parser, "GET / HTTP/1.0\r\nA: bc\r\n\r\n", "[GET / 1.0]{A=bc}$");
    expect_from(parser, "GET / HTTP/1.0\r\nA: bcd", "!HPE_HEADER_OVERFLOW");
    parser.most_fields = 1;
    expect_from(parser, "GET / HTTP/1.0\r\nA:\r\nB", "!HPE_HEADER_OVERFLOW");
    buf padded = {0};
    buf_printf(&padded, "GET %200s", "");
    expect_from(parser, buf_text(&padded), "!HPE_HEADER_OVERFLOW");
    buf_free(&padded);
}

static void is_lenient_when_asked(void **state) {
    (void)state;
    http_parser parser = parser_of(HTTP_REQUESTS);
    parser.lenient = true;
    expect_from(parser, "GET / HTTP/1.0\nA: \b\n\n", "[GET / 1.0]{A=\b}$");
}

static void expect_head(http_head head, const char *expected, unsigned expected_flags) {
    buf out = {0};
    assert_int_equal(http_write_head(&out, &head), expected_flags);
    assert_string_equal(buf_text(&out), expected);
    buf_free(&out);
}

static void writes_heads(void **state) {
    (void)state;
    http_date date = {0};
    http_date_update(&date, 0);
    expect_head((http_head){HEAD_ADD_DATE | HEAD_KEEP_ALIVE | HEAD_MAY_FRAME | HEAD_LENGTH_KNOWN, 200, BYTES("OK"), BYTES(""),
                            12, &date, 5},
                "HTTP/1.1 200 OK\r\nDate: Thu, 01 Jan 1970 00:00:00 GMT\r\nConnection: keep-alive\r\nKeep-Alive: timeout=5\r\n"
                "Content-Length: 12\r\n\r\n",
                WROTE_KEEP_ALIVE);
    expect_head((http_head){HEAD_MAY_FRAME, 0, BYTES("PUT /"), BYTES("Host: a\r\n")},
                "PUT / HTTP/1.1\r\nHost: a\r\nConnection: close\r\nTransfer-Encoding: chunked\r\n\r\n",
                WROTE_CHUNKED | WROTE_LAST);
    expect_head((http_head){HEAD_KEEP_ALIVE | HEAD_NO_BODY, 204, BYTES(""), BYTES("Transfer-Encoding: chunked\r\n")},
                "HTTP/1.1 204 \r\nTransfer-Encoding: chunked\r\nConnection: close\r\n\r\n", WROTE_LAST);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_requests),
        cmocka_unit_test(knows_every_method),
        cmocka_unit_test(reads_responses),
        cmocka_unit_test(refuses_malformed_heads),
        cmocka_unit_test(refuses_ambiguous_framing),
        cmocka_unit_test(keeps_to_the_limit),
        cmocka_unit_test(is_lenient_when_asked),
        cmocka_unit_test(writes_heads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
