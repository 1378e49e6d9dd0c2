#include "tools/trace/fatal-signals.h"

#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>
#include <uv.h>

#include "base/check.h"
#include "base/thread.h"

/* The stopped thread may hold a lock that the last words need. */
enum { PATIENCE_S = 30 };

static const int requests[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT},
                 faults[] = {SIGABRT, SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP};

static struct {
    pthread_t main_thread;
    sem_t arrival;
    atomic_int number;
    void (*last_words)(int number);
} fatal;

static void die_of(int number) {
    uv_tty_reset_mode();
    signal(number, SIG_DFL);
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, number);
    pthread_sigmask(SIG_UNBLOCK, &only, NULL);
    raise(number);
}

/* Nothing that writes a trace is safe in a handler, so this only holds its thread, and the main one, still. */
static void on_signal(int number) {
    int none = 0;
    atomic_compare_exchange_strong(&fatal.number, &none, number);
    if (fatal.last_words) {
        if (pthread_equal(pthread_self(), fatal.main_thread)) sem_post(&fatal.arrival);
        else pthread_kill(fatal.main_thread, number);
        for (unsigned left = PATIENCE_S; left;) left = sleep(left);
    }
    die_of(fatal.number);
}

static void catch_unless_ignored(int number) {
    struct sigaction before, ours = {.sa_handler = on_signal};
    sigaction(number, NULL, &before);
    if (before.sa_handler == SIG_DFL) sigaction(number, &ours, NULL);
}

void fatal_signals_catch(void) {
    fatal.main_thread = pthread_self();
    sem_init(&fatal.arrival, 0, 0);
    for (size_t i = 0; i < COUNT_OF(requests); i++) catch_unless_ignored(requests[i]);
    for (size_t i = 0; i < COUNT_OF(faults); i++) catch_unless_ignored(faults[i]);
}

static void *await_signal(void *unused) {
    while (sem_wait(&fatal.arrival) < 0) continue;
    fatal.last_words(fatal.number);
    die_of(fatal.number);
    return unused;
}

int fatal_signals_call(void (*last_words)(int number)) {
    pthread_t thread;
    int status = thread_start(&thread, await_signal, NULL);
    if (status == 0) fatal.last_words = last_words;
    return status;
}

void fatal_signals_postpone(void) {
    for (size_t i = 0; i < COUNT_OF(requests); i++) signal(requests[i], SIG_IGN);
}
