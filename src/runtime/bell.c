#include "runtime/bell.h"

#include "base/spin.h"

/* A thread's bells. Its lock is the last to be taken: ringers hold their own, which keeps the bell open. */
typedef struct bell_board {
    pthread_mutex_t lock;
    list rung;
    atomic_bool has_rung;
    bool spinning; /* written by the owner, under the lock; a ring then needs no system call */
    event_loop *loop;
    uv_idle_t turner;
    bool expects_answer;
    spinner spin;
} bell_board;

static void set_spinning(bell_board *board, bool spinning) {
    pthread_mutex_lock(&board->lock);
    board->spinning = spinning;
    pthread_mutex_unlock(&board->lock);
}

/* A bell that rings again meanwhile waits for the next turn, so that none can starve the loop. */
static void answer_bells(bell_board *board) {
    board->loop->phase = PHASE_POLL;
    list due;
    list_init(&due);
    pthread_mutex_lock(&board->lock);
    list_splice(&due, &board->rung);
    board->has_rung = false;
    for (list *link; (link = list_shift(&due));) {
        pthread_mutex_unlock(&board->lock);
        bell *rung = container_of(link, bell, link);
        rung->type->on_ring(rung);
        pthread_mutex_lock(&board->lock);
    }
    pthread_mutex_unlock(&board->lock);
}

static runtime_state_type board_type;

static void on_wakeup(event_loop *loop) {
    bell_board *board = runtime_state(runtime_of_loop(loop), &board_type);
    if (board->has_rung) answer_bells(board);
}

/* The loop goes on polling between these calls, so spinning delays no other work. */
static void on_spin(uv_idle_t *handle) {
    bell_board *board = container_of(handle, bell_board, turner);
    bool answered = board->has_rung;
    if (spin_goes_on(&board->spin, answered, uv_hrtime())) return;
    board->expects_answer = false;
    if (answered) answer_bells(board);
    if (board->expects_answer) return;
    uv_idle_stop(handle);
    set_spinning(board, false);
    if (board->has_rung) loop_wake(board->loop);
}

void bell_expect_answer(bell *self) {
    bell_board *board = self->board;
    if (board->expects_answer || !spin_is_worthwhile(&board->spin)) return;
    board->expects_answer = true;
    if (board->spinning) return;
    set_spinning(board, true);
    uv_idle_start(&board->turner, on_spin);
}

/* Returns whether the loop must be woken. */
static bool mark_rung(bell *self) {
    bell_board *board = self->board;
    pthread_mutex_lock(&board->lock);
    if (list_is_empty(&self->link)) list_append(&board->rung, &self->link);
    bool must_wake = !atomic_exchange(&board->has_rung, true) && !board->spinning;
    pthread_mutex_unlock(&board->lock);
    return must_wake;
}

void bell_ring(bell *self) {
    if (mark_rung(self)) loop_wake(self->board->loop);
}

void bell_ring_and_unlock(bell *self, pthread_mutex_t *lock) {
    if (self && mark_rung(self)) loop_unlock_and_wake(self->board->loop, lock);
    else pthread_mutex_unlock(lock);
}

static void board_init(runtime *rt, void *state) {
    bell_board *board = state;
    pthread_mutex_init(&board->lock, NULL);
    list_init(&board->rung);
    board->loop = &rt->loop;
    rt->loop.on_wakeup = on_wakeup;
    uv_idle_init(&rt->loop.uv, &board->turner);
    uv_unref((uv_handle_t *)&board->turner);
}

static void board_destroy(runtime *rt, void *state) {
    bell_board *board = state;
    rt->loop.on_wakeup = NULL;
    uv_close((uv_handle_t *)&board->turner, NULL);
    pthread_mutex_destroy(&board->lock);
}

static runtime_state_type board_type = {sizeof(bell_board), board_init, board_destroy};

static void on_anchor_closed(uv_handle_t *anchor) {
    bell *self = container_of(anchor, bell, anchor);
    loop_handle_remove(&self->handle);
    self->type->on_closed(self);
}

void bell_close(bell *self) {
    if (bell_is_closing(self)) return;
    uv_close(self->handle.uv, on_anchor_closed);
    self->type->on_closing(self);
    pthread_mutex_lock(&self->board->lock);
    list_remove(&self->link);
    pthread_mutex_unlock(&self->board->lock);
}

static void close_handle(loop_handle *handle) {
    bell_close(container_of(handle, bell, handle));
}

static void never_due(uv_timer_t *anchor) {
    (void)anchor;
}

void bell_open(runtime *rt, bell *self, const bell_type *type) {
    self->type = type;
    self->board = runtime_state(rt, &board_type);
    list_init(&self->link);
    uv_timer_init(&rt->loop.uv, &self->anchor);
    uv_timer_start(&self->anchor, never_due, UINT64_MAX, 0);
    loop_handle_add(&rt->loop, &self->handle, type->kind, (uv_handle_t *)&self->anchor, close_handle);
}
