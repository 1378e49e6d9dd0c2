#include "syntax/edits.h"

#include <stdlib.h>

#include "base/utf8.h"
#include "syntax/lexer.h"
#include "syntax/original.h"

void edits_add(edits *all, edit change) {
    change.order = (uint32_t)edits_count(all);
    if (change.order && change.end >= edits_furthest(all)->end) all->furthest = change.order;
    buf_append(&all->items, bytes_at(&change, sizeof change));
}

static int compare(const void *left, const void *right) {
    const edit *a = left, *b = right;
    if (a->start != b->start) return a->start < b->start ? -1 : 1;
    if (a->kind != b->kind) return a->kind < b->kind ? -1 : 1;
    bool outer_first = a->kind >= EDIT_OPEN;
    return (a->order < b->order) == outer_first ? 1 : -1;
}

static void append_removed(buf *out, bytes text) {
    buf_append(out, BYTES(MARK_REMOVAL_START));
    uint8_t *copy = buf_reserve(out, text.length);
    for (size_t i = 0; i < text.length; i++) {
        bool ends_comment = text.data[i] == '/' && i > 0 && text.data[i - 1] == '*';
        copy[i] = ends_comment ? MARK_SLASH : text.data[i];
    }
    out->length += text.length;
    buf_append(out, BYTES(MARK_REMOVAL_END));
}

/* One space for each UTF-16 unit, which is what columns count. */
static void append_blank(buf *out, bytes text, const edit *change) {
    size_t start = out->length;
    for (size_t offset = 0; offset < text.length;) {
        size_t from = offset;
        int32_t code_point = utf8_next(text, &offset);
        if (lexer_newline_length(text.data + from)) buf_append(out, bytes_slice(text, from, offset));
        else buf_append(out, code_point > 0xFFFF ? BYTES("  ") : BYTES(" "));
    }
    if (change->first) out->data[start] = (uint8_t)change->first;
    if (change->last) out->data[out->length - 1] = (uint8_t)change->last;
}

static void add_shift(buf *shifts, uint32_t offset, size_t width) {
    buf_append(shifts, bytes_at(&(shift){offset, (uint32_t)width}, sizeof(shift)));
}

buf edits_apply(edits *all, bytes source, buf *shifts) {
    edit *first = (edit *)(void *)all->items.data, *end = first + edits_count(all);
    qsort(first, edits_count(all), sizeof(edit), compare);
    buf out = {0};
    buf_reserve(&out, source.length + edits_count(all) * 48);
    uint32_t copied = 0;
    for (const edit *change = first; change < end; change++) {
        if (change->start < copied) continue;
        buf_append(&out, bytes_slice(source, copied, change->start));
        copied = change->end;
        bytes replaced = bytes_slice(source, change->start, change->end);
        if (change->kind == EDIT_REMOVE) {
            append_removed(&out, replaced);
            add_shift(shifts, change->start, strlen(MARK_REMOVAL_START));
            add_shift(shifts, change->end, strlen(MARK_REMOVAL_END));
        } else if (change->kind == EDIT_BLANK) {
            append_blank(&out, replaced, change);
        } else {
            buf_append(&out, BYTES(MARK_INSERTION_START));
            buf_append_text(&out, change->text);
            buf_append(&out, BYTES(MARK_INSERTION_END));
            add_shift(shifts, change->start,
                      strlen(MARK_INSERTION_START MARK_INSERTION_END) + original_width(bytes_of_text(change->text)));
        }
    }
    buf_append(&out, bytes_slice(source, copied, source.length));
    buf_text(&out);
    return out;
}
