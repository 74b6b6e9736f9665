/* workload.h: what the two hosts of the C API benchmark share.
 *
 * A host takes a workload's name and a count, does that many operations, and prints the processor
 * time in milliseconds and then its answer. */
#pragma once
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { LIST_LENGTH = 1000 };

typedef struct Workload {
    const char *name;
    double (*run)(State *state, int count);
} Workload;

static int measure(State *state, const Workload *workloads, int argc, char **argv) {
    for (const Workload *each = workloads; argc == 3 && each->name; each++) {
        if (strcmp(each->name, argv[1]) != 0) continue;
        clock_t start = clock();
        double answer = each->run(state, atoi(argv[2]));
        printf("%f %.0f\n", (double)(clock() - start) * 1e3 / CLOCKS_PER_SEC, answer);
        return 0;
    }
    return 2;
}

#define WORKLOADS                                                                              \
    (const Workload[]) {                                                                       \
        {"build a list", build_list}, {"read a list", read_list},                              \
            {"build a list of strings", build_strings}, {"write and read a field", use_field}, \
            {"call a script", call_script}, {"call a script, protected", call_protected},      \
            {"call C from a script", call_c}, {                                                \
            0                                                                                  \
        }                                                                                      \
    }
