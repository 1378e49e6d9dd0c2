/* A circular list whose links are embedded in its members. The head is a link too. */
#pragma once

#include "base/check.h"

typedef struct list {
    struct list *next, *previous;
} list;

/* The body must not unlink `link`. */
#define LIST_EACH(link, head) for (list * (link) = (head)->next; (link) != (head); (link) = (link)->next)

static inline void list_init(list *head) {
    head->next = head->previous = head;
}

/* For a member's link: whether it is in no list. */
static inline bool list_is_empty(const list *head) {
    return head->next == head;
}

static inline void list_append(list *head, list *link) {
    link->next = head;
    link->previous = head->previous;
    head->previous->next = link;
    head->previous = link;
}

/* Removing a link twice is harmless. */
static inline void list_remove(list *link) {
    link->previous->next = link->next;
    link->next->previous = link->previous;
    list_init(link);
}

/* Removes and returns the first link, or NULL. */
static inline list *list_shift(list *head) {
    if (list_is_empty(head)) return NULL;
    list *first = head->next;
    head->next = first->next;
    first->next->previous = head;
    list_init(first);
    return first;
}

/* Moves every link of `from` to the end of `to`. */
static inline void list_splice(list *to, list *from) {
    if (list_is_empty(from)) return;
    from->next->previous = to->previous;
    to->previous->next = from->next;
    from->previous->next = to;
    to->previous = from->previous;
    list_init(from);
}
