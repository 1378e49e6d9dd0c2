#include "formats/url/url.h"

#include <setjmp.h>

#include <cmocka.h>

#include "formats/url/percent.h"

/* `expected` is NULL for input that must be refused. */
static void expect(const char *input, const char *base_text, const char *expected) {
    url base = {0}, u = {0};
    if (base_text) assert_true(url_parse(&base, bytes_of_text(base_text), NULL));
    bool parsed = url_parse(&u, bytes_of_text(input), base_text ? &base : NULL);
    assert_string_equal(parsed ? buf_text(&u.href) : "refused", expected ? expected : "refused");
    url_free(&u);
    url_free(&base);
}

static void expect_set(const char *input, url_field field, const char *value, const char *expected) {
    url u = {0};
    assert_true(url_parse(&u, bytes_of_text(input), NULL));
    url_set(&u, field, bytes_of_text(value));
    assert_string_equal(buf_text(&u.href), expected);
    url_free(&u);
}

static void normalises(void **state) {
    (void)state;
    expect(" HTTP://Shop.Test:080/a/./b/%2E%2e/c d?e'f#g`h\n", NULL, "http://shop.test/a/c%20d?e%27f#g%60h");
    expect("https:\\\\\\u:p@q@h\\x", NULL, "https://u:p%40q@h/x");
    expect("app://Host/a\\b?'", NULL, "app://Host/a\\b?'");
    expect("app:/..//x", NULL, "app:/.//x");
    expect("note:a b #c", NULL, "note:a b%20#c");
    expect("file://localhost/d|/../e", NULL, "file:///d:/e");
}

static void reads_hosts(void **state) {
    (void)state;
    expect("http://0300.0xA8.257", NULL, "http://192.168.1.1/");
    expect("http://[1:0:0:2:0:0:0:3]", NULL, "http://[1:0:0:2::3]/");
    expect("http://[::ffff:1.2.3.4]", NULL, "http://[::ffff:102:304]/");
    expect("http://M\xC3\x9Cller.test", NULL, "http://xn--mller-kva.test/");
    const char *refused[] = {"http://",       "http://a:65536", "http://1.2.3.4.5", "http://a.09",  "http://[1::2::3]",
                             "http://a%2Fb/", "app://:1",       "app://u@",         "http://\xFF/", "no-scheme"};
    for (size_t i = 0; i < COUNT_OF(refused); i++) expect(refused[i], NULL, NULL);
}

static void resolves(void **state) {
    (void)state;
    const char *base = "https://u@h:1/a/b?q#f";
    expect("", base, "https://u@h:1/a/b?q");
    expect("?", base, "https://u@h:1/a/b?");
    expect("../../c", base, "https://u@h:1/c");
    expect("https:c", base, "https://u@h:1/a/c");
    expect("//other", base, "https://other/");
    expect("/x", "file:///c:/y", "file:///c:/x");
    expect("#x", "note:text", "note:text#x");
    expect("x", "note:text", NULL);
}

static void finds_the_parts(void **state) {
    (void)state;
    url u = {0};
    assert_true(url_parse(&u, BYTES("wss://name:secret@h/p?q#f"), NULL));
    assert_int_equal(u.scheme, URL_WSS);
    assert_int_equal(url_port(&u), 443);
    assert_true(bytes_equal(url_slice(&u, u.host_start, u.host_end), BYTES("h")));
    assert_true(bytes_equal(url_slice(&u, u.path_start, u.fragment_start), BYTES("/p?q")));
    url_free(&u);
}

static void sets_parts(void **state) {
    (void)state;
    expect_set("http://h:443/", URL_PROTOCOL, "HTTPS:ignored", "https://h/");
    expect_set("http://h/", URL_PROTOCOL, "app", "http://h/");
    expect_set("http://h:1/", URL_HOST, "Other:2x/y", "http://other:2/");
    expect_set("http://h/", URL_HOSTNAME, "other:2", "http://h/");
    expect_set("http://h/", URL_PASSWORD, "a:b", "http://:a%3Ab@h/");
    expect_set("http://h:1/", URL_PORT, "", "http://h/");
    expect_set("http://h/?q", URL_PATHNAME, "a?b#c", "http://h/a%3Fb%23c?q");
    expect_set("app:/.//x", URL_HOSTNAME, "h", "app://h//x");
    expect_set("http://h/?q#f", URL_SEARCH, "", "http://h/#f");
}

static void decodes_leniently(void **state) {
    (void)state;
    uint8_t out[16];
    assert_true(bytes_equal(bytes_at(out, percent_decode(BYTES("%41+%zz%4"), true, out)), BYTES("A %zz%4")));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(normalises),      cmocka_unit_test(reads_hosts), cmocka_unit_test(resolves),
        cmocka_unit_test(finds_the_parts), cmocka_unit_test(sets_parts),  cmocka_unit_test(decodes_leniently),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
