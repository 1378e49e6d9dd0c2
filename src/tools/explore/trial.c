#include "tools/explore/trial.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/pidfd.h>
#include <sys/wait.h>
#include <unistd.h>

/* Clear of the descriptors that programs are given. */
enum { LOG_FD = 200 };

static int start_child(pid_t *pid, char **program, const schedule *start, uint32_t seed, int output, int log) {
    buf replay = {0};
    buf_append_text(&replay, "--replay=");
    schedule_format(start, &replay);
    char onward[64];
    snprintf(onward, sizeof onward, "--explore-from=%d:%u", LOG_FD, seed);
    GPtrArray *argv = g_ptr_array_new();
    g_ptr_array_add(argv, "gyre");
    g_ptr_array_add(argv, buf_text(&replay));
    g_ptr_array_add(argv, onward);
    do g_ptr_array_add(argv, *program);
    while (*program++);

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&files, log, LOG_FD);
    int error = posix_spawn(pid, "/proc/self/exe", &files, NULL, (char **)argv->pdata, environ);
    posix_spawn_file_actions_destroy(&files);
    g_ptr_array_free(argv, true);
    buf_free(&replay);
    return -error;
}

static void await_child(trial *t, pid_t pid, int timeout_ms) {
    struct pollfd child = {pidfd_open(pid, 0), POLLIN, 0};
    t->timed_out = child.fd >= 0 && TEMP_FAILURE_RETRY(poll(&child, 1, timeout_ms)) == 0;
    if (t->timed_out) kill(pid, SIGKILL);
    int status = 0;
    TEMP_FAILURE_RETRY(waitpid(pid, &status, 0));
    t->exit_code = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
    close(child.fd);
}

/* Reads the lines that replay.h describes. */
static void read_choices(trial *t, char *log) {
    GPtrArray *meanings = g_ptr_array_new();
    for (char *line; (line = strsep(&log, "\n")) && log;) {
        t->limited |= *line == '!';
        char **fields = g_strsplit(line, " ", 4);
        if (g_strv_length(fields) == 4) {
            schedule_add(&t->taken, (schedule_step){*line, strtoul(fields[1], NULL, 10), strtoul(fields[2], NULL, 10)});
            g_ptr_array_add(meanings, g_strdup(fields[3]));
        }
        g_strfreev(fields);
    }
    g_ptr_array_add(meanings, NULL);
    t->meanings = (char **)g_ptr_array_free(meanings, false);
}

static int read_back(buf *b, int fd) {
    return lseek(fd, 0, SEEK_SET) < 0 ? -errno : buf_read_descriptor(b, fd);
}

int trial_run(trial *t, char **program, const schedule *start, uint32_t seed, int timeout_ms) {
    *t = (trial){.taken.start_seconds = start->start_seconds};
    int output = memfd_create("output", MFD_CLOEXEC), log = memfd_create("choices", MFD_CLOEXEC);
    pid_t pid = 0;
    buf choices = {0};
    int status = output < 0 || log < 0 ? -errno : start_child(&pid, program, start, seed, output, log);
    if (status == 0) await_child(t, pid, timeout_ms);
    if (status == 0) status = read_back(&t->output, output);
    if (status == 0) status = read_back(&choices, log);
    read_choices(t, buf_text(&choices));
    buf_free(&choices);
    close(output);
    close(log);
    return status;
}

void trial_free(trial *t) {
    buf_free(&t->output);
    buf_free(&t->taken.steps);
    g_strfreev(t->meanings);
}
