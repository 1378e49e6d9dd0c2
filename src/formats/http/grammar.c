#include "formats/http/grammar.h"

#define IN(c, low, high) ((c) >= (low) && (c) <= (high))
#define IS_ALPHANUMERIC(c) (IN(c, '0', '9') || IN((c) | 0x20, 'a', 'z'))
#define IS_TOKEN(c) \
    (IS_ALPHANUMERIC(c) || (c) == '!' || IN(c, '#', '\'') || IN(c, '*', '+') || IN(c, '-', '.') || IN(c, '^', '`') || \
     (c) == '|' || (c) == '~')
#define IS_AUTHORITY(c) \
    (IS_ALPHANUMERIC(c) || (c) == '!' || IN(c, '$', '.') || IN(c, ':', ';') || (c) == '=' || (c) == '@' || (c) == '[' || \
     (c) == ']' || (c) == '_' || (c) == '~')
#define CLASSES(c) \
    (IS_TOKEN(c) * HTTP_TOKEN | ((c) == '\t' || ((c) >= ' ' && (c) != 0x7F)) * HTTP_VALUE | \
     ((c) != 0 && (c) != '\r' && (c) != '\n') * HTTP_LAX_VALUE | IN(c, '!', '~') * HTTP_TARGET | \
     IS_AUTHORITY(c) * HTTP_AUTHORITY | ((c) == ' ' || (c) == '\t') * HTTP_SPACE)
#define FOUR(c) CLASSES(c), CLASSES((c) + 1), CLASSES((c) + 2), CLASSES((c) + 3)
#define SIXTEEN(c) FOUR(c), FOUR((c) + 4), FOUR((c) + 8), FOUR((c) + 12)
#define SIXTY_FOUR(c) SIXTEEN(c), SIXTEEN((c) + 16), SIXTEEN((c) + 32), SIXTEEN((c) + 48)

const uint8_t http_classes[256] = {SIXTY_FOUR(0), SIXTY_FOUR(64), SIXTY_FOUR(128), SIXTY_FOUR(192)};

bool http_is_all(chars text, http_class class) {
    if (!text.wide) return http_skip(bytes_at(text.data, text.length), 0, class) == text.length;
    for (size_t i = 0; i < text.length; i++)
        if (chars_at(text, i) > UINT8_MAX || !http_is((uint8_t)chars_at(text, i), class)) return false;
    return true;
}

bytes http_trim(bytes text) {
    size_t start = http_skip(text, 0, HTTP_SPACE), end = text.length;
    while (end > start && http_is(text.data[end - 1], HTTP_SPACE)) end--;
    return bytes_slice(text, start, end);
}

/* Takes what precedes `separator`, and the separator if there is one. */
static bytes take_until(bytes *text, uint8_t separator) {
    const uint8_t *found = memchr(text->data, separator, text->length);
    bytes taken = bytes_slice(*text, 0, found ? (size_t)(found - text->data) : text->length);
    *text = bytes_slice(*text, taken.length + (found ? 1 : 0), text->length);
    return taken;
}

bool http_next_item(bytes *list, bytes *item) {
    if (list->length == 0) return false;
    *item = http_trim(take_until(list, ','));
    return true;
}

bool http_list_has(bytes list, bytes item) {
    for (bytes each; http_next_item(&list, &each);)
        if (http_name_is(each, item)) return true;
    return false;
}

bool http_next_field(bytes *fields, http_field *field) {
    if (fields->length == 0) return false;
    bytes line = take_until(fields, '\n');
    if (bytes_ends_with(line, BYTES("\r"))) line.length--;
    field->name = take_until(&line, ':');
    field->value = http_trim(line);
    return true;
}
