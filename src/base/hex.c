#include "base/hex.h"

void hex_encode(bytes data, uint8_t *out) {
    static const uint8_t digits[] = "0123456789abcdef";
    for (size_t i = 0; i < data.length; i++) {
        out[2 * i] = digits[data.data[i] >> 4];
        out[2 * i + 1] = digits[data.data[i] & 15];
    }
}

static int digit_value(unsigned digit) {
    if (digit - '0' < 10) return (int)(digit - '0');
    return (digit | 0x20) - 'a' < 6 ? (int)((digit | 0x20) - 'a' + 10) : -1;
}

size_t hex_decode(chars text, bytes out) {
    size_t most = text.length / 2 < out.length ? text.length / 2 : out.length, i = 0;
    for (; i < most; i++) {
        int value = digit_value(chars_at(text, 2 * i)) * 16 | digit_value(chars_at(text, 2 * i + 1));
        if (value < 0) break;
        out.data[i] = (uint8_t)value;
    }
    return i;
}
