#include "builtins/child_process/launch.h"

#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <paths.h>
#include <signal.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STANDARD_COUNT = 3, EXIT_CANNOT_RUN = 127 };

typedef struct {
    const char *file, *folder;
    char **argv, **variables;
    bool detached;
    const js_arg *uid, *gid;
    int count;
    int *sources; /* for each of the child's descriptors, one of ours that no other overwrites, or -1 */
    bool *owned;  /* whether the source was opened for the child */
} plan;

static char **unpack(arena *memory, bytes packed) {
    size_t count = 0;
    for (size_t at = 0; at < packed.length; at++) count += packed.data[at] == 0;
    char **texts = arena_allocate(memory, (count + 1) * sizeof *texts), *next = (char *)packed.data;
    for (size_t i = 0; i < count; next += strlen(next) + 1) texts[i++] = next;
    texts[count] = NULL;
    return texts;
}

/* Sets the source for the child's descriptor `target`, and gives our end of its pipe through `wanted`. */
static int open_source(plan *p, int target, int32_t *wanted) {
    int source = *wanted, ends[2];
    bool owned = source == LAUNCH_PIPE || (source == LAUNCH_NOTHING && target < STANDARD_COUNT);
    *wanted = -1;
    if (source == LAUNCH_PIPE) {
        if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) < 0) return -errno;
        *wanted = ends[0];
        source = ends[1];
    } else if (owned) {
        if ((source = open(_PATH_DEVNULL, O_RDWR | O_CLOEXEC)) < 0) return -errno;
    } else if (source >= 0) {
        /* Programs expect their standard streams to block. */
        int flags = fcntl(source, F_GETFL);
        if (flags < 0) return -errno;
        if (target < STANDARD_COUNT && flags & O_NONBLOCK) fcntl(source, F_SETFL, flags & ~O_NONBLOCK);
    }
    if (source >= 0 && source < p->count && source != target) {
        int moved = fcntl(source, F_DUPFD_CLOEXEC, p->count), error = -errno;
        if (owned) close(source);
        if (moved < 0) return error;
        source = moved;
        owned = true;
    }
    p->sources[target] = source;
    p->owned[target] = owned;
    return 0;
}

/* Searches the child's PATH, from the child's folder. */
static int find_program(arena *memory, plan *p) {
    if (strchr(p->file, '/')) return 0;
    const char *search = _PATH_DEFPATH;
    for (char **variable = p->variables; *variable; variable++)
        if (bytes_starts_with(bytes_of_text(*variable), BYTES("PATH="))) search = *variable + strlen("PATH=");
    int error = -ENOENT;
    for (const char *end;; search = end + 1) {
        end = strchrnul(search, ':');
        const char *candidate =
            arena_printf(memory, "%.*s%s/%s", (int)(end - search), search, end == search ? "." : "", p->file);
        const char *from_here =
            candidate[0] == '/' || !p->folder[0] ? candidate : arena_printf(memory, "%s/%s", p->folder, candidate);
        struct stat file;
        if (stat(from_here, &file) == 0) {
            error = -EACCES;
            if (S_ISREG(file.st_mode) && faccessat(AT_FDCWD, from_here, X_OK, AT_EACCESS) == 0) {
                p->file = candidate;
                return 0;
            }
        }
        if (!*end) return error;
    }
}

static int spawn_as_self(const plan *p, pid_t *pid) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    int error = 0;
    for (int fd = 0; fd < p->count && !error; fd++) {
        if (p->sources[fd] < 0) error = posix_spawn_file_actions_addclose(&actions, fd);
        else error = posix_spawn_file_actions_adddup2(&actions, p->sources[fd], fd);
    }
    if (!error) error = posix_spawn_file_actions_addclosefrom_np(&actions, p->count);
    if (!error && p->folder[0]) error = posix_spawn_file_actions_addchdir_np(&actions, p->folder);

    sigset_t all, none;
    sigfillset(&all);
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes,
                             POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK | (p->detached ? POSIX_SPAWN_SETSID : 0));

    if (!error) error = posix_spawn(pid, p->file, &actions, &attributes, p->argv, p->variables);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return -error;
}

/* In a forked child, whose signals are blocked. It returns only on failure, with errno set. */
static void become_program(const plan *p) {
    for (int number = 1; number < NSIG; number++) signal(number, SIG_DFL);
    if (p->detached) setsid();
    for (int fd = 0; fd < p->count; fd++) {
        if (p->sources[fd] < 0) close(fd);
        else if (dup2(p->sources[fd], fd) < 0 || fcntl(fd, F_SETFD, 0) < 0) return;
    }
    close_range((unsigned)p->count, ~0U, CLOSE_RANGE_CLOEXEC);
    if (p->folder[0] && chdir(p->folder) < 0) return;
    /* Only a privileged process can drop its other groups, and only such a process needs to. */
    setgroups(0, NULL);
    if (p->gid->given && setgid((gid_t)p->gid->integer) < 0) return;
    if (p->uid->given && setuid((uid_t)p->uid->integer) < 0) return;
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    execve(p->file, p->argv, p->variables);
}

/* posix_spawn cannot change the user, so this forks. The child's errno comes back through a pipe that exec closes. */
static int spawn_as_other(const plan *p, pid_t *pid) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) < 0) return -errno;
    sigset_t all, previous;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &previous);
    if ((*pid = _Fork()) == 0) {
        int report = fcntl(ends[1], F_DUPFD_CLOEXEC, p->count);
        if (report >= 0) become_program(p);
        _exit(write(report >= 0 ? report : ends[1], &errno, sizeof errno) < 0 ? 1 : EXIT_CANNOT_RUN);
    }
    int error = *pid < 0 ? errno : 0;
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
    close(ends[1]);
    if (!error && TEMP_FAILURE_RETRY(read(ends[0], &error, sizeof error)) > 0) launch_reap(*pid);
    close(ends[0]);
    return -error;
}

static int start(plan *p, pid_t *pid) {
    int (*spawn)(const plan *, pid_t *) = p->uid->given || p->gid->given ? spawn_as_other : spawn_as_self;
    int status = spawn(p, pid);
    if (status != -ENOEXEC) return status;
    /* A script with no "#!" line is for the shell. The folder's place before argv is free by now. */
    p->argv[0] = (char *)p->file;
    *--p->argv = (char *)(p->file = _PATH_BSHELL);
    return spawn(p, pid);
}

static int watch(launched *child) {
    child->pidfd = (int)syscall(SYS_pidfd_open, child->pid, 0);
    if (child->pidfd >= 0) return 0;
    int error = -errno;
    kill(child->pid, SIGKILL);
    launch_reap(child->pid);
    return error;
}

/* While SIGCHLD is ignored, as our own parent may have left it, the kernel throws exit codes away. */
static void keep_exit_codes(void) {
    struct sigaction action;
    if (sigaction(SIGCHLD, NULL, &action) == 0 && action.sa_handler == SIG_IGN) signal(SIGCHLD, SIG_DFL);
}

int launch(js_env *env, const js_arg *arg, launched *child) {
    arena *memory = js_scratch(env);
    char **command = unpack(memory, arg[0].bytes);
    CHECK(command[0] && command[1] && command[2]);
    int32_t *stdio = (int32_t *)(void *)arg[LAUNCH_STDIO].bytes.data;
    int count = (int)(arg[LAUNCH_STDIO].bytes.length / sizeof *stdio);
    plan p = {command[0], command[1], command + 2, unpack(memory, arg[1].bytes), arg[3].boolean, &arg[4], &arg[5], count};
    p.sources = arena_allocate(memory, (size_t)count * sizeof *p.sources);
    p.owned = memset(arena_allocate(memory, (size_t)count), false, (size_t)count);

    int status = 0;
    for (int fd = 0; fd < count; fd++) {
        if (status == 0) status = open_source(&p, fd, &stdio[fd]);
        else stdio[fd] = -1;
    }
    keep_exit_codes();
    if (status == 0) status = find_program(memory, &p);
    if (status == 0) status = start(&p, &child->pid);
    for (int fd = 0; fd < count; fd++)
        if (p.owned[fd]) close(p.sources[fd]);
    return status < 0 ? status : watch(child);
}

int launch_reap(pid_t pid) {
    int status = 0;
    TEMP_FAILURE_RETRY(waitpid(pid, &status, 0));
    return WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status);
}
