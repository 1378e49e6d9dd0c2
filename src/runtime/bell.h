/* A handle that any thread can ring, to have its owner's loop run a callback. Rings before the callback starts count as one. */
#pragma once

#include "runtime/runtime.h"

typedef struct bell bell;

/* These run on the owner's thread. */
typedef struct {
    const char *kind;
    void (*on_ring)(bell *self);
    /* Called once, by bell_close or by teardown. When it returns, no other thread may ring the bell any more. */
    void (*on_closing)(bell *self);
    /* The bell may be freed here. */
    void (*on_closed)(bell *self);
} bell_type;

struct bell {
    loop_handle handle;
    uv_timer_t anchor; /* never due: it only keeps the loop alive */
    const bell_type *type;
    struct bell_board *board;
    list link; /* under the board's lock */
};

/* It starts out keeping the loop alive. */
void bell_open(runtime *rt, bell *self, const bell_type *type);
void bell_ring(bell *self);

/* For a ringer whose `lock` keeps the bell open; see loop_unlock_and_wake. `self` may be NULL. */
void bell_ring_and_unlock(bell *self, pthread_mutex_t *lock);

/* Harmless if it is closing already. */
void bell_close(bell *self);

/* This thread has just asked another for something. Its loop then turns for a moment without sleeping (base/spin.h). */
void bell_expect_answer(bell *self);

static inline runtime *bell_runtime(const bell *self) {
    return runtime_of_uv(self->anchor.loop);
}

static inline bool bell_is_closing(const bell *self) {
    return uv_is_closing(self->handle.uv);
}

static inline void bell_set_referenced(bell *self, bool referenced) {
    if (referenced) uv_ref(self->handle.uv);
    else uv_unref(self->handle.uv);
}
