/* check.c: writing what lint finds in a script to standard error. */
#include "cli/check.h"

#include <stdio.h>

#include "cli/report.h"
#include "library/diagnostics/excerpt.h"
#include "services/lint.h"

static void report_warning(Vm *vm, const Source *source, const Problem *warning) {
    const Position position = source_locate(source, warning->span.start);
    Buffer text = {0};
    buffer_format(vm, &text, "warning: %p\n --> %p:%u:%u\n", warning->message, source->path,
                  position.line, position.column);
    const int margin = excerpt_add(vm, &text, source, warning->span);
    buffer_format(vm, &text, "%*s = help: %p\n", margin, "", warning->hint);
    fwrite(text.bytes, 1, text.length, stderr);
}

bool check_script(Vm *vm, String *path, String *text) {
    Source *source = source_new(vm, module_new(vm, path, NULL), path, text);
    const Problems problems = lint(vm, source, CHUNK_SCRIPT);
    bool is_sound = true;
    for (uint32_t i = 0; i < problems.count; i++) {
        const Problem *problem = &problems.items[i];
        if (problem->rule) {
            report_warning(vm, source, problem);
            continue;
        }
        is_sound = false;
        vm_set_error(vm, ERROR_SYNTAX, string_value(problem->message));
        vm->error.hint = problem->hint;
        error_capture_frames_around(vm, (ErrorFrame){source, NULL, problem->span, true});
        report_error(vm, NULL);
    }
    return is_sound;
}
