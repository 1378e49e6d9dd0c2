#include "formats/dns.h"

#include "base/utf8.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    buf json = {0};
    if (dns_answers_as_json(bytes_at(data, size), &json))
        CHECK(utf8_is_ascii(buf_bytes(&json)) && strlen(buf_text(&json)) == json.length);
    buf_free(&json);
    return 0;
}
