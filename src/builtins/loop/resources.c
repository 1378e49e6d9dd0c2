#include "builtins/loop/resources.h"

#include <string.h>

#include "loop/timers.h"

typedef struct {
    void (*visit)(const loop_task *task, bool keeps_alive, void *data);
    void *data;
} visitor;

static void visit_timer(const loop_timer *timer, void *data) {
    const visitor *v = data;
    /* The others are gyre's own. */
    if (strcmp(timer->task.kind, "Timeout") == 0) v->visit(&timer->task, timer->referenced, v->data);
}

void resources_each(event_loop *loop, void (*visit)(const loop_task *task, bool keeps_alive, void *data), void *data) {
    LIST_EACH (link, &loop->handles) {
        const loop_handle *handle = container_of(link, loop_handle, link);
        if (!uv_is_closing(handle->uv)) visit(&handle->task, uv_has_ref(handle->uv) && uv_is_active(handle->uv), data);
    }
    timers_each(loop, visit_timer, &(visitor){visit, data});
}
