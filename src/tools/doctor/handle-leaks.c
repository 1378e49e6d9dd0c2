/* Finds timers and handles that pile up, or that keep a server's process alive after it has closed. */
#include "builtins/loop/resources.h"
#include "tools/doctor/examination.h"

enum { FEWEST_PILED_UP = 20, FEWEST_RISES = 5, TICKS_OUTSTAYED = 2 };

/* The resources of one kind that one line made. */
typedef struct {
    loop_task task;
    size_t count, peak, rises;
} pile;

static struct {
    pile piles[MOST_SUSPECTS];
    size_t count, alive;
    size_t ticks_without_server;
    bool sees_server;
} leaks;

static void count_resource(const loop_task *task, bool keeps_alive, void *unused) {
    (void)unused;
    leaks.sees_server |= keeps_alive && strcmp(task->kind, "TCPServerWrap") == 0;
    leaks.alive += keeps_alive;
    if (!keeps_alive || !task->site) return;
    pile *p = leaks.piles;
    while (p < leaks.piles + leaks.count && (p->task.site != task->site || p->task.kind != task->kind)) p++;
    if (p == leaks.piles + MOST_SUSPECTS) return;
    if (p == leaks.piles + leaks.count) leaks.piles[leaks.count++] = (pile){*task};
    p->count++;
}

size_t handle_leaks_count(patient *patient) {
    leaks.alive = leaks.sees_server = 0;
    for (pile *p = leaks.piles; p < leaks.piles + leaks.count; p++) p->count = 0;
    resources_each(&patient->rt->loop, count_resource, NULL);
    for (pile *p = leaks.piles; p < leaks.piles + leaks.count; p++) {
        /* One that has been let go of can start to pile up afresh. */
        if (10 * p->count < 9 * p->peak) p->peak = p->rises = 0;
        p->rises += p->count > p->peak;
        p->peak = MAX(p->peak, p->count);
    }
    patient->is_listening = leaks.sees_server;
    leaks.ticks_without_server = patient->has_listened && !leaks.sees_server ? leaks.ticks_without_server + 1 : 0;
    return leaks.alive;
}

void handle_leaks_judge(patient *patient, json_t *findings) {
    handle_leaks_count(patient);
    bool outstays = leaks.ticks_without_server > TICKS_OUTSTAYED;
    for (const pile *p = leaks.piles; p < leaks.piles + leaks.count; p++) {
        bool piles_up = p->count >= FEWEST_PILED_UP && p->rises >= FEWEST_RISES;
        if (!piles_up && !(outstays && p->count)) continue;
        bool is_timer = strcmp(p->task.kind, "Timeout") == 0;
        json_t *finding = finding_add(patient, findings, "handle-leak", p->task.site, 0.2 - 0.1 / (double)p->count);
        json_object_set_new(finding, "evidence",
                            json_pack("{ss sI sb sb}", "resource", p->task.kind, "count", (json_int_t)p->count, "growing",
                                      piles_up, "outlivedServer", outstays));
        finding_say(finding, "summary", "Still open from this line: %zu %s%s.", p->count, is_timer ? "timer" : p->task.kind,
                    p->count == 1 ? "" : "s");
        if (piles_up) finding_say(finding, "summary", "Their number only grew.");
        if (outstays) finding_say(finding, "summary", "That kept the process alive after its server had closed.");
        finding_say(finding, "cure",
                    "%s when the work that it serves has ended, or unref() it if it should not hold the process.",
                    is_timer ? "Clear each with clearInterval or clearTimeout" : "Close each");
    }
}
