#include "formats/url/percent.h"

#include <glib.h>

/* A byte of one set is also in each of the sets that the standard builds on it. */
enum {
    FORM = PERCENT_FORM,
    USERINFO = PERCENT_USERINFO | FORM,
    PATH = PERCENT_PATH | PERCENT_FILE_PATH | USERINFO,
    QUERY = PERCENT_QUERY | PERCENT_SPECIAL_QUERY | PATH,
    FRAGMENT = PERCENT_FRAGMENT,
    FILE_PATH = PERCENT_FILE_PATH,
    ALL = UINT8_MAX,
};

/* clang-format off */
static const uint8_t sets_of[256] = {
    [0 ... 0x1F] = ALL, [0x7F ... 0xFF] = ALL,
    [' '] = QUERY | FRAGMENT, ['"'] = QUERY | FRAGMENT, ['<'] = QUERY | FRAGMENT, ['>'] = QUERY | FRAGMENT, ['#'] = QUERY,
    ['`'] = PATH | FRAGMENT, ['?'] = PATH, ['^'] = PATH, ['{'] = PATH, ['}'] = PATH,
    ['/'] = USERINFO, [':'] = USERINFO, [';'] = USERINFO, ['='] = USERINFO, ['@'] = USERINFO,
    ['['] = USERINFO | FILE_PATH, ['\\'] = USERINFO | FILE_PATH, [']'] = USERINFO | FILE_PATH, ['|'] = USERINFO | FILE_PATH,
    ['$'] = FORM, ['&'] = FORM, ['+'] = FORM, [','] = FORM, ['!'] = FORM, ['('] = FORM, [')'] = FORM,
    ['%'] = FORM | FILE_PATH, ['~'] = FORM | FILE_PATH, ['\''] = FORM | PERCENT_SPECIAL_QUERY,
};
/* clang-format on */

void percent_encode(buf *out, bytes text, percent_set set) {
    for (size_t at = 0; at < text.length; at++) {
        size_t start = at;
        while (at < text.length && !(sets_of[text.data[at]] & set)) at++;
        buf_append(out, bytes_slice(text, start, at));
        if (at == text.length) return;
        static const char digits[] = "0123456789ABCDEF";
        uint8_t byte = text.data[at];
        if (byte == ' ' && set == PERCENT_FORM) buf_append_byte(out, '+');
        else buf_append(out, bytes_at((char[]){'%', digits[byte >> 4], digits[byte & 15]}, 3));
    }
}

size_t percent_decode(bytes text, bool plus_is_space, uint8_t *out) {
    const char *in = (const char *)text.data;
    size_t length = 0;
    for (size_t at = 0; at < text.length; at++) {
        if (in[at] == '%' && text.length - at > 2 && g_ascii_isxdigit(in[at + 1]) && g_ascii_isxdigit(in[at + 2])) {
            out[length++] = (uint8_t)(g_ascii_xdigit_value(in[at + 1]) * 16 + g_ascii_xdigit_value(in[at + 2]));
            at += 2;
        } else {
            out[length++] = in[at] == '+' && plus_is_space ? ' ' : text.data[at];
        }
    }
    return length;
}
