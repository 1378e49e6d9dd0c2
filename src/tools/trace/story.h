/*
 * A run as a reader follows it. Items of work move from place to place, one in a step. Much of that is known only afterwards,
 * such as which function a timer will run, so survey.c reads the whole tape before story.c tells it. The process ends once the
 * story is written, and nothing here is freed.
 */
#pragma once

#include "tools/trace/spots.h"

#define NEVER UINT64_MAX

typedef enum {
    PLACE_NONE,
    PLACE_BACKGROUND,
    PLACE_POOL_QUEUE,
    PLACE_THREAD,
    PLACE_TICKS, /* this and the rest are queues */
    PLACE_MICROTASKS,
    PLACE_TIMERS, /* from here in the order of loop_phase */
    PLACE_PENDING,
    PLACE_POLL,
    PLACE_IMMEDIATES,
    PLACE_CLOSE,
    PLACE_COUNT,
} place;

typedef enum {
    ITEM_SOURCE,   /* stays in the background and calls back any number of times: a socket, a server, a fetch */
    ITEM_CALLBACK, /* one of those times */
    ITEM_SCRIPT,   /* the start of the program, or a step of its end */
    ITEM_TICK,
    ITEM_MICROTASK,
    ITEM_IMMEDIATE,
    ITEM_TIMER,
    ITEM_JOB,
} item_sort;

typedef struct item {
    item_sort sort;
    const char *kind;
    bool is_shown;   /* else it is folded: only gyre's or a package's code had to do with it */
    uint32_t number; /* among those shown, from 1 */
    uint32_t worker; /* 0 for the main thread's */

    const spot *function; /* the first of the program's own that it ran */
    bool resumes;         /* it went on with that after an await */
    const spot *site, *scheduler;
    bool is_indirect; /* folded code scheduled it, on behalf of that line */
    struct item *cause, *source, *last_callback;

    uint64_t scheduled_ns, working_ns, ready_ns, started_ns, ended_ns; /* each may be NEVER */
    uint32_t delay_ms;
    uint16_t thread;
    uint8_t lane, phase;
    bool is_handle;

    struct item *next_queued; /* microtasks that were queued after the same event */
    place place;
    list link;
} item;

/* One stretch of one call on the stack. Those above it share it. */
typedef struct frame {
    struct frame *caller;
    uint32_t number, depth;      /* both from 1 */
    const spot *function, *site; /* `function` is NULL if its start was dropped */
    uint64_t start_ns, end_ns;
} frame;

typedef enum {
    STEP_DROPPED,
    STEP_START,
    STEP_CALL,
    STEP_RESUME,
    STEP_LINE,
    STEP_AWAIT,
    STEP_YIELD,
    STEP_RETURN,
    STEP_PRINT,
    STEP_SCHEDULE,
    STEP_WORK,
    STEP_READY,
    STEP_CANCEL,
    STEP_BUSY,
    STEP_SLEEP,
    STEP_END,
} step_type;

typedef struct {
    step_type type;
    loop_phase phase;
    uint64_t time_ns;
    frame *top;
    const spot *line, *function; /* `function` has just left the stack */
    item *running;
    item *subject, *rival; /* `rival` has to wait, or is waited for */
    place place;           /* of the subject, afterwards */
    uint64_t busy_ns;
    const char *printed;
    uint8_t fd;
    uint32_t worker; /* that printed */
} step;

typedef struct {
    int code, signal;
    bool is_natural; /* nothing was left to do */
} story_ending;

/* What happened off the main thread, or with the passing of time alone. */
typedef struct {
    uint64_t time_ns;
    tape_type type; /* TAPE_WORKING, TAPE_READY or TAPE_PRINT */
    item *subject;
    const worker_deed *deed;
} moment;

typedef struct {
    const tape *tape;
    story_ending ending;
    spots spots;
    arena memory;
    GPtrArray *items, *frames;
    GArray *steps;
    buf sentence;
} story;

void story_tell(story *told, const tape *recorded, story_ending ending);

static inline size_t story_step_count(const story *told) {
    return told->steps->len;
}

static inline step *story_step(const story *told, size_t index) {
    return &g_array_index(told->steps, step, index);
}

/* The one that it waits in once it is ready. */
place item_queue(const item *it);

/* Where each item is. */
typedef struct {
    list places[PLACE_COUNT];
    size_t counts[PLACE_COUNT];
} board;

/* Takes every item of the story off any other board. */
void board_init(board *b, const story *told);
void board_move(board *b, item *moved, place to);

/* survey.c */

typedef struct {
    item *subject;       /* of the event; or the microtask that starts with it */
    item *queued, *last; /* the microtasks queued just after it */
} event_note;

typedef struct {
    event_note *notes; /* one for each event */
    GArray *moments;   /* by time */
} survey;

survey survey_tape(story *told);

/* sentences.c. Code in a sentence stands between two of these. */
#define CODE "\x1f"

/* Valid until the next call. */
const char *story_sentence(story *told, const step *s);

/* What it is in the background, such as "100 ms timer". NULL if it is of no sort that a reader would know. */
const char *item_title(story *told, const item *it);

/* What it runs, or else its title. */
const char *item_label(story *told, const item *it);

/* Such as "CPU thread 2". */
const char *item_thread_name(story *told, const item *job);

extern const char *const phase_names[], *const place_names[PLACE_COUNT];
