/* The input is a base, a URL and a setter's value, with the byte 0xFF between them. The value's first byte picks the setter. */
#include "formats/url/url.h"

#include "base/utf8.h"

static bytes next_field(bytes *input) {
    size_t length = 0;
    while (length < input->length && input->data[length] != UINT8_MAX) length++;
    bytes field = bytes_slice(*input, 0, length);
    *input = bytes_slice(*input, length + (length < input->length), input->length);
    return field;
}

static void check_places(const url *u) {
    const size_t places[] = {u->scheme_end, u->username_end, u->host_start,     u->host_end,
                             u->path_start, u->query_start,  u->fragment_start, u->href.length};
    for (size_t i = 1; i < COUNT_OF(places); i++) CHECK(places[i - 1] <= places[i]);
    CHECK(utf8_is_ascii(buf_bytes(&u->href)));
    CHECK(url_port(u) >= -1);
}

static void check_round_trip(const url *u) {
    url again = {0};
    /* Only a host can be refused the second time: one that grew past the limit, or that ICU reads differently when encoded. */
    if (url_parse(&again, buf_bytes(&u->href), NULL)) CHECK(bytes_equal(buf_bytes(&again.href), buf_bytes(&u->href)));
    else CHECK(memmem(u->href.data, u->host_end, "xn--", 4));
    url_free(&again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    bytes input = bytes_at(data, size);
    url base = {0}, u = {0};
    bool has_base = url_parse(&base, next_field(&input), NULL);
    if (url_parse(&u, next_field(&input), has_base ? &base : NULL)) {
        check_places(&u);
        check_round_trip(&u);
        if (input.length) url_set(&u, input.data[0] % (URL_HASH + 1), bytes_slice(input, 1, input.length));
        check_places(&u);
    }
    url_free(&u);
    url_free(&base);
    return 0;
}
