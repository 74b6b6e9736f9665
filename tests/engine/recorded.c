/* Records a script, which only the package offers, so that recording can also be tested natively.
 *
 * With no checkpoints, a replay here is a run from the start. The first run describes its early
 * moments, following each outermost operation. Then one run for each variable and first item of the
 * last of those moments counts the writes to it. It all goes to standard error as lines of JSON. */
#include <stdio.h>

#include "api/api.h"
#include "inspect/moment.h"
#include "inspect/unseen.h"
#include "library/json.h"
#include "steep.h"

enum { MOST_MOMENTS = 60, MOST_ITEMS = 6, MOST_WATCHES = 12 };

static const Window window = {0, MOST_ITEMS, MOST_ITEMS};
static Watch watches[MOST_WATCHES];
static uint32_t watch_count, last_moment, hits, surveyed;

static void print_json(Vm *vm, const char *label, Value value) {
    const String *text = json_encode(vm, value, (JsonStyle){.is_classic = true});
    fprintf(stderr, "%s %.*s\n", label, (int)string_length(text), text->bytes);
}

static void choose_watches(Vm *vm) {
    const Frame *frame = script_frame_at(vm, 0);
    Binding binding;
    watch_count = 0;
    for (uint32_t position = 0;
         watch_count < MOST_WATCHES - 1 && variable_next(vm, frame, &position, &binding);) {
        watches[watch_count++] = watch_variable(vm, frame, binding.name);
        Entry entry = {number_value(0)};
        if (has_fields(binding.value)) map_next(as_map(binding.value), &(uint32_t){0}, &entry);
        if (!preview_has_id(binding.value)) continue;
        watches[watch_count] = watch_part(vm, binding.value, entry.key);
        watch_count += watches[watch_count].kind != WATCH_NOTHING;
    }
}

static MomentKind last_kind(const Vm *vm) {
    const Timeline *timeline = vm->timeline;
    return timeline->footprints[(timeline->passed - 1) % CHAPTER_LENGTH].place % MOMENT_KIND_COUNT;
}

static void describe(Vm *vm, void *unused) {
    const Value moment = moment_describe(vm, window);
    const Source *source;
    const uint32_t site = recorder_site_of(vm, vm_script_frame(vm));
    const uint32_t offset = recorder_locate(vm, site, &source)->span.start;
    report_number(vm, moment, "line", source_locate(source, offset).line);
    report_field(vm, moment, "call", moment_describe_call(vm, window));
    report_field(vm, moment, "writes", moment_list_writes(vm));
    report_field(vm, moment, "brief", moment_summarize(vm, last_kind(vm) == MOMENT_OPERATION));
    print_json(vm, "moment", moment);
    choose_watches(vm);
}

static void on_first_run(Vm *vm, Stop stop, uint32_t site) {
    surveyed += stop == STOP_SURVEYED;
    if (stop != STOP_MOMENT) return;
    work_unseen(vm, describe, NULL);
    const Timeline *timeline = vm->timeline;
    last_moment = timeline->passed - 1;
    if (!operation_from(vm, vm->stack.frame)) recorder_follow(vm, timeline->operations, window, 0);
    const bool has_more = timeline->passed < MOST_MOMENTS;
    recorder_aim(vm, (Aim){has_more ? timeline->passed : NEVER, has_more ? 0 : NEVER, NEVER});
}

static void on_replay(Vm *vm, Stop stop, uint32_t site) {
    hits += stop == STOP_WATCHED || stop == STOP_CHANGED;
    if (stop == STOP_MOMENT) recorder_of(vm)->watch.kind = WATCH_NOTHING;
}

static bool run(const char *path, const Watch *watch) {
    const bool is_ghost = strcmp(strrchr(path, '.'), ".gs") == 0;
    tea_State *T = steep_new_state(&(steep_Options){is_ghost ? STEEP_GHOST : STEEP_TEA});
    Vm *vm = &T->vm;
    recorder_start(vm, watch ? on_replay : on_first_run);
    recorder_of(vm)->surveys = !watch;
    if (watch) {
        recorder_of(vm)->watch = *watch;
        watch_arm(vm, &recorder_of(vm)->watch);
    }
    recorder_aim(vm, (Aim){watch ? last_moment : 0, NEVER, NEVER});
    const bool failed = tea_do_file(T, path);
    if (!watch) {
        fprintf(stderr, "length %u\noperations %u\n", vm->timeline->passed, surveyed);
        if (failed) fputs(steep_push_report(T), stderr);
        recorder_of(vm)->value = UNSET;
        moment_collect(vm);
    }
    tea_close(T);
    return failed;
}

int main(int count, char **words) {
    const bool failed = run(words[1], NULL);
    if (!freopen("/dev/null", "w", stdout)) return 1;
    for (uint32_t index = 0; index < watch_count; index++) {
        hits = 0;
        run(words[1], &watches[index]);
        fprintf(stderr, "writes %u\n", hits);
    }
    return failed;
}
