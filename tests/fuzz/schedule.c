/* Whatever parses as a schedule must come back the same from its own text. */
#include "formats/schedule.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    buf text = {0}, written = {0};
    buf_append(&text, bytes_at(data, size));
    schedule first, second = {0};
    if (!schedule_parse(buf_text(&text), &first)) {
        schedule_format(&first, &written);
        CHECK(!schedule_parse(buf_text(&written), &second));
        CHECK(first.start_seconds == second.start_seconds && bytes_equal(buf_bytes(&first.steps), buf_bytes(&second.steps)));
    }
    buf_free(&first.steps);
    buf_free(&second.steps);
    buf_free(&text);
    buf_free(&written);
    return 0;
}
