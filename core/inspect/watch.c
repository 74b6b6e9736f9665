/* watch.c: telling when a watched variable, or a part of one, changes. */
#include "inspect/watch.h"

#include "vm/memory/pages.h"
#include "vm/timeline.h"

static void note_if_awaited(Vm *vm, Object *object) {
    const bool has_parts =
        object->type == TYPE_LIST || object->type == TYPE_MAP || object->type == TYPE_INSTANCE;
    if (has_parts && object_birth(object) == vm->timeline->awaited_birth)
        vm->timeline->awaited = object;
}

Value object_born(Vm *vm, double birth, bool only_marked) {
    Timeline *timeline = vm->timeline;
    timeline->awaited_birth = birth;
    timeline->awaited = NULL;
    if (birth > 0 && birth <= timeline->last_birth) heap_visit_all(vm, note_if_awaited);
    const bool is_found = timeline->awaited && (!only_marked || is_marked(vm, timeline->awaited));
    return is_found ? object_value(timeline->awaited) : UNSET;
}

static Watch with_key(Watch watch, Value key) {
    watch.key = is_string(key) ? UNSET : key;
    if (!is_string(key)) return watch;
    watch.text_length = string_length(as_string(key));
    if (watch.text_length > LONGEST_WATCHED_KEY) return (Watch){WATCH_NOTHING};
    memcpy(watch.text, as_string(key)->bytes, watch.text_length);
    return watch;
}

static uint32_t depth_of(const Vm *vm, const Frame *frame) {
    uint32_t depth = 0;
    for (; frame > vm->stack.frames; frame--) depth += frame_is_script(frame);
    return depth;
}

Watch watch_variable(Vm *vm, const Frame *frame, Value name) {
    const Binding binding = variable_find(vm, frame, name);
    if (binding.value == UNSET) return (Watch){WATCH_NOTHING};
    if (binding.box) return with_key((Watch){WATCH_BOX, .birth = object_birth(binding.box)}, name);
    if (binding.home == HOME_REGISTER)
        return with_key((Watch){WATCH_REGISTER, depth_of(vm, frame), binding.slot}, name);
    return with_key((Watch){WATCH_COPY, .birth = object_birth(as_object(frame->base[-1])),
                            .copied = binding.value},
                    name);
}

Watch watch_part(Vm *vm, Value holder, Value key) {
    if (part_of(vm, holder, key) == UNSET || (is_object(key) && !is_string(key)))
        return (Watch){WATCH_NOTHING};
    return with_key((Watch){WATCH_PART, .birth = object_birth(as_object(holder))}, key);
}

/* `text` is room for the key, which must not be on the heap. */
static Value key_of(Watch *watch, String *text) {
    *text = (String){{.type = TYPE_STRING, .length = watch->text_length}, .bytes = watch->text};
    return watch->key == UNSET ? string_value(text) : watch->key;
}

bool watch_has_changed(Vm *vm, Watch *watch) {
    if (!watch_polls(watch)) return false;
    const Object *holder = vm->timeline->awaited;
    watch->holder = holder ? object_value(holder) : UNSET;
    String text;
    const Value seen = watch->last_seen;
    watch->last_seen = part_of(vm, watch->holder, key_of(watch, &text));
    return watch->last_seen != seen && watch->last_seen != UNSET;
}

void watch_arm(Vm *vm, Watch *watch) {
    if (watch_polls(watch)) object_born(vm, watch->birth, false);
    vm->timeline->kept = vm->timeline->awaited;
    watch_has_changed(vm, watch);
}

bool watch_is_written(Vm *vm, Watch *watch, Value holder, Value name) {
    String text;
    if (!watch->kind || !values_identical(key_of(watch, &text), name)) return false;
    if (holder != UNSET)
        return watch_has_changed(vm, watch) || (watch_polls(watch) && holder == watch->holder);
    const Binding binding = variable_find(vm, vm->stack.frame, name);
    if (binding.box) return watch->kind == WATCH_BOX && object_birth(binding.box) == watch->birth;
    if (watch->kind == WATCH_COPY)
        return binding.value == watch->copied ||
               (is_object(binding.value) && is_object(watch->copied));
    return watch->kind == WATCH_REGISTER && binding.slot == watch->slot &&
           stack_call_depth(vm) == watch->depth;
}

bool watch_is_touched(Vm *vm, Watch *watch, const Touch *touch) {
    const bool has_changed = watch_has_changed(vm, watch);
    if (watch->last_seen == UNSET) return false;
    if (has_changed || touch->changed != watch->holder)
        return has_changed || (touch->result == watch->holder && watch->birth > touch->first_birth);
    /* The new item may be the same as the old. */
    const double past = as_number(watch->key) - touch->position;
    const double gained = (double)list_length(as_list(watch->holder)) - touch->length;
    if (touch->effect == EFFECT_SPLICE) return past >= 0 && past < gained;
    return touch->effect == EFFECT_FILL || (touch->effect == EFFECT_STORE && past == 0);
}
