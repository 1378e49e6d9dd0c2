#include "formats/env_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    bytes text = bytes_at(data, size), name;
    buf value = {0};
    for (size_t left = size; env_file_next(&text, &name, &value); left = text.length) {
        CHECK(name.length > 0 && !memchr(name.data, '=', name.length) && !memchr(name.data, '\n', name.length));
        CHECK(name.length + value.length < left - text.length);
    }
    buf_free(&value);
    return 0;
}
