/* listing.c: laying out the disassembler's records in columns. */
#include "cli/listing.h"

#include "compiler/disassemble.h"
#include "library/streams.h"
#include "library/text.h"

/* Each column ends at least here, counted from the start of the line. */
static const struct {
    const char *key;
    size_t end;
} columns[] = {{"offset", 8}, {"line", 14}, {"op", 36}, {"operands", 62}};

static void add_field(Vm *vm, Buffer *text, Value record, const char *key) {
    text_add(vm, text, map_get_c(vm, as_map(record), key));
}

static void add_instruction(Vm *vm, Buffer *text, Value instruction) {
    size_t start = text->length;
    buffer_add_byte(vm, text, ' ');
    for (size_t column = 0; column < COUNT_OF(columns); column++) {
        buffer_add_byte(vm, text, ' ');
        add_field(vm, text, instruction, columns[column].key);
        while (text->length - start < columns[column].end) buffer_add_byte(vm, text, ' ');
    }
    const String *name = as_string(map_get_c(vm, as_map(instruction), "op"));
    Opcode opcode = 0;
    while (!string_is(name, opcode_name(opcode))) opcode++;
    buffer_format(vm, text, " %s\n", opcode_meanings[opcode]);
}

void listing_print(Vm *vm, const Prototype *prototype) {
    const List *functions = disassemble(vm, prototype);
    Buffer text = {0};
    for (uint32_t index = 0; index < list_length(functions); index++) {
        Value function = functions->items[index];
        buffer_add_c(vm, &text, index ? "\nfunction " : "function ");
        add_field(vm, &text, function, "name");
        buffer_add_c(vm, &text, ", line ");
        add_field(vm, &text, function, "line");
        buffer_add_byte(vm, &text, '\n');
        const List *code = as_list(map_get_c(vm, as_map(function), "instructions"));
        for (uint32_t at = 0; at < list_length(code); at++)
            add_instruction(vm, &text, code->items[at]);
    }
    output_write(vm, text.bytes, text.length);
}
