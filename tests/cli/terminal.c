/* terminal.c: runs a command on a pseudo-terminal, which Node cannot open.
 *
 * Its standard input is the keyboard and its standard output the screen. */
#define _XOPEN_SOURCE 700
#define _DEFAULT_SOURCE
#define _DARWIN_C_SOURCE
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

static void become(const char *terminal_path, char **command) {
    setsid();
    int terminal = open(terminal_path, O_RDWR);
    ioctl(terminal, TIOCSCTTY, 0);
    ioctl(terminal, TIOCSWINSZ, &(struct winsize){.ws_row = 24, .ws_col = 200});
    for (int stream = 0; stream < 3; stream++) dup2(terminal, stream);
    execvp(command[0], command);
    _exit(127);
}

static int relay(int from, int to) {
    char bytes[4096];
    ssize_t length = read(from, bytes, sizeof bytes);
    return length > 0 && write(to, bytes, (size_t)length) == length;
}

int main(int argc, char **argv) {
    int master = posix_openpt(O_RDWR | O_NOCTTY);
    if (argc < 2 || master < 0 || grantpt(master) || unlockpt(master)) return 126;
    fcntl(master, F_SETFD, FD_CLOEXEC);
    pid_t child = fork();
    if (child == 0) become(ptsname(master), argv + 1);

    struct pollfd ends[] = {{STDIN_FILENO, POLLIN, 0}, {master, POLLIN, 0}};
    while (poll(ends, 2, -1) > 0) {
        if (ends[0].revents && !relay(STDIN_FILENO, master)) return 125;
        if (ends[1].revents && !relay(master, STDOUT_FILENO)) break;
    }
    int status;
    waitpid(child, &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
