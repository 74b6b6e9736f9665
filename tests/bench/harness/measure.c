/* measure.c: runs a command, then writes its time and peak memory to standard error as JSON.
 *
 * Node cannot read a child's resource usage, and time(1) counts in hundredths of a second. */
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#ifdef __APPLE__
#define MAXRSS_UNIT 1L
#else
#define MAXRSS_UNIT 1024L
#endif

static double now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static double to_ms(struct timeval time) {
    return (double)time.tv_sec * 1e3 + (double)time.tv_usec / 1e3;
}

int main(int argc, char **argv) {
    if (argc < 2) return 2;
    double start = now_ms();
    pid_t child = fork();
    if (child == 0) execvp(argv[1], argv + 1);

    int status;
    struct rusage usage;
    if (child <= 0 || wait4(child, &status, 0, &usage) < 0) {
        perror(argv[1]);
        return 1;
    }
    if (WIFSIGNALED(status)) fprintf(stderr, "ended by signal %d\n", WTERMSIG(status));
    if (status != 0) return 1;

    fprintf(stderr, "{\"wallMs\": %f, \"cpuMs\": %f, \"bytes\": %ld}\n", now_ms() - start,
            to_ms(usage.ru_utime) + to_ms(usage.ru_stime), usage.ru_maxrss * MAXRSS_UNIT);
    return 0;
}
