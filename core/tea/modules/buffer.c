/* buffer.c: Tea's Buffer, a byte string that grows in place. */
#include "library/text.h"
#include "tea/language.h"
#include "tea/modules/modules.h"

/* The userdata's one value keeps the blob of `text` alive. */
typedef struct Contents {
    Buffer text;
    size_t skipped; /* Bytes at the start that no longer count. */
} Contents;

static Contents *contents_of(Value self) { return as_userdata(self)->data; }

static Value append(Vm *vm, Value self, const char *bytes, size_t length) {
    Userdata *owner = as_userdata(self);
    Buffer *text = &contents_of(self)->text;
    vm_charge_bytes(vm, length);
    char *end = buffer_reserve(vm, text, length);
    owner->values[0] = blob_value(text->bytes);
    heap_changed(vm, owner);
    copy_bytes(end, bytes, length);
    text->length += length;
    return self;
}

static Value append_result(Vm *vm, Value *slots, Value result) {
    return append(vm, slots[0], as_string(result)->bytes, string_length(as_string(result)));
}

static Value buffer_new(Vm *vm, Value self, Args args) {
    if (args.count && !(arg_number(args, 0) > -1))
        tea_argument_error(vm, args, 0, "Number out of range");
    Userdata *buffer = userdata_new(vm, as_class(self), sizeof(Contents), 1);
    *(Contents *)buffer->data = (Contents){0};
    return object_value(buffer);
}

static size_t length_of(Value self) {
    return contents_of(self)->text.length - contents_of(self)->skipped;
}

static Value buffer_length(Vm *vm, Value self, Args args) {
    return number_value((double)length_of(self));
}

static Value buffer_put(Vm *vm, Value self, Args args) {
    bool needs_methods = false;
    for (uint32_t i = 0; i < args.count; i++) {
        if (is_string(args.at[i]) || is_number(args.at[i])) continue;
        if (args.at[i] == self) tea_argument_error(vm, args, i, "Cannot put a buffer into itself");
        if (tea_special_method(vm, args.at[i], SPECIAL_TOSTRING) == UNSET)
            tea_argument_type_error(vm, args, i, "string");
        needs_methods = true;
    }
    if (needs_methods) {
        task_begin(vm, append_result, 1)[0] = self;
        return task_await(vm, text_join(vm, args.at, args.count, NULL));
    }
    for (uint32_t i = 0; i < args.count; i++) {
        char digits[NUMBER_TEXT_SIZE];
        if (is_string(args.at[i]))
            append(vm, self, arg_string(args, i)->bytes, string_length(arg_string(args, i)));
        else
            append(vm, self, digits,
                   (size_t)(number_write(vm, arg_number(args, i), digits) - digits));
    }
    return self;
}

static Value buffer_put_formatted(Vm *vm, Value self, Args args) {
    task_begin(vm, append_result, 1)[0] = self;
    return task_await(vm, tea_format(vm, arg_string(args, 0), args, 1));
}

static Value buffer_skip(Vm *vm, Value self, Args args) {
    Contents *contents = contents_of(self);
    int64_t count = args.count ? arg_index(args, 0) : INT64_MAX;
    if (count < 0) tea_argument_error(vm, args, 0, "Number out of range");
    contents->skipped += (uint64_t)count < length_of(self) ? (size_t)count : length_of(self);
    /* Closing up only when most is gone keeps many small skips linear. */
    size_t length = length_of(self);
    if (contents->skipped > length) {
        memcpy(contents->text.bytes, contents->text.bytes + contents->skipped, length);
        contents->text.length = length;
        contents->skipped = 0;
    }
    return self;
}

static Value buffer_to_string(Vm *vm, Value self, Args args) {
    const Contents *contents = contents_of(self);
    if (!length_of(self)) return string_value(vm->strings.empty);
    vm_charge_bytes(vm, length_of(self));
    return string_value(string_new(vm, contents->text.bytes + contents->skipped, length_of(self)));
}

const Method tea_buffer_methods[] = {
    {"new", 0, 1, buffer_new, "(size?: number) -> Buffer",
     "An empty buffer. The size is only a hint."},
    {"len", 0, 0, buffer_length, "-> number", "The number of bytes."},
    {"put", 0, ANY_COUNT, buffer_put, "(...values: any) -> Buffer",
     "Appends strings, numbers and values that have a tostring method."},
    {"format", 1, ANY_COUNT, buffer_put_formatted, "(template: string, ...values: any) -> Buffer",
     "Appends template.format(...values)."},
    {"skip", 1, 1, buffer_skip, "(count: number) -> Buffer", "Drops the first count bytes."},
    {"reset", 0, 0, buffer_skip, "() -> Buffer", "Empties the buffer."},
    {"tostring", 0, 0, buffer_to_string, "() -> string", "The contents."},
    {0},
};
