/* Loaders. This runs in a folder of its own, where it writes its files. */
#include <sys/stat.h>

#include "check.h"

static void chunks_of_one_name_share_variables(tea_State *T) {
    CHECK(run(T, "=a", "var x = 1\n7") == TEA_OK && tea_is_nil(T, -1));
    CHECK(run(T, "=a", "export var y = x + 1") == TEA_OK);
    CHECK(run(T, "=a", "var x = 5\ny = x") == TEA_OK);
    CHECK(tea_get_var(T, "=a", "y") && tea_get_number(T, -1) == 2 && !tea_get_var(T, "=a", "x"));
    CHECK(run(T, "=b", "x") == TEA_ERROR_SYNTAX);
    CHECK(run(T, "?c", "var z") == TEA_OK && run(T, "?c", "z") == TEA_ERROR_SYNTAX);
    CHECK(run(T, NULL, "var z") == TEA_OK && run(T, NULL, "z") == TEA_ERROR_SYNTAX);
}

static void a_failure_pushes_one_message(tea_State *T) {
    CHECK(run(T, "=menu", "\n\nvar = 1") == TEA_ERROR_SYNTAX);
    CHECK(strstr(tea_get_string(T, 0), "File =menu, [line 3]: ") &&
          !strchr(tea_get_string(T, 0), '\n'));
    CHECK(tea_load_file(T, "absent.tea", NULL) == TEA_ERROR_FILE);
    CHECK_TEXT(tea_get_string(T, 1), "Cannot open absent.tea: No such file or directory");
    CHECK(tea_load_file(T, ".", NULL) == TEA_ERROR_FILE);
    CHECK_TEXT(tea_get_string(T, 2), "Cannot read .: Is a directory");
    CHECK(tea_load_bufferx(T, "1", 1, NULL, "b") == TEA_ERROR_SYNTAX);
    CHECK(tea_load_bufferx(T, TEA_SIGNATURE, 4, NULL, "bt") == TEA_ERROR_SYNTAX);
    CHECK(tea_eval(T, "1 2") == TEA_ERROR_SYNTAX && tea_eval(T, "") == TEA_ERROR_SYNTAX);
    CHECK(tea_eval(T, NULL) == TEA_ERROR_RUNTIME &&
          tea_load(T, NULL, NULL, NULL) == TEA_ERROR_RUNTIME);
    CHECK(tea_dump(T, NULL, NULL) == TEA_ERROR_SYNTAX && tea_get_top(T) == 9);
    CHECK(tea_load_buffer(T, NULL, 0, NULL) == TEA_OK);
}

static const char *read_one_byte(tea_State *T, void *ud, size_t *size) {
    const char **next = ud;
    if (**next == '!') tea_error(T, "the reader gave up");
    tea_gc(T);
    *size = **next != 0;
    return (*next)++;
}

static void a_reader_may_stop_anywhere_and_use_the_api(tea_State *T) {
    const char *source = "export var tea = 'é' + \"x\"", *broken = "var x!";
    CHECK(tea_load(T, read_one_byte, &source, "=read") == TEA_OK);
    tea_call(T, 0);
    tea_get_var(T, "=read", "tea");
    CHECK(tea_load(T, read_one_byte, &broken, NULL) == TEA_ERROR_RUNTIME);
    CHECK_STACK("[nil, \"éx\", \"the reader gave up\"]");
}

static void imports_start_beside_the_file(tea_State *T) {
    mkdir("shop", 0777);
    write_file("shop/main.tea", "from 'price' import price\nexport var total = price * 2");
    write_file("shop/price.tea", "export var price = 4");
    write_file("price.tea", "export var price = 5");
    CHECK(tea_do_file(T, "shop/main.tea") == 0 && tea_do_file(T, "shop/main.tea") == 0);
    CHECK(tea_load_file(T, "shop/main.tea", "=named") == TEA_OK && tea_pcall(T, 0) == TEA_OK);
    tea_set_top(T, 0);
    tea_get_var(T, "shop/main.tea", "total");
    tea_get_var(T, "=named", "total");
    CHECK_STACK("[8, 8]");
    CHECK(run(T, "shop", "from 'price' import price\nassert(price == 5)") == TEA_OK);
    CHECK(run(T, "shop/main.tea", "import 'price' as p\nassert(p.price == 4)") == TEA_OK);
}

static void scripts_use_files(tea_State *T) {
    write_file("part.tea", "assert([1, 2].len == 2)");
    CHECK_RUNS("import io, os\n"
               "var file = io.open('lines', 'w+')\n"
               "file.write('one\\n', 2, '\\n', 'x'.repeat(5000))\n"
               "file.seek('set')\n"
               "export var seen = [file.readline(), file.read(2), file.read().len]\n"
               "seen.add(io.open('lines').readline()).add(loadfile('part.tea')())\n"
               "assert(os.env.count > 0 and not pcall(io.open, 'absent')[0])");
    tea_get_var(T, "main", "seen");
    CHECK_STACK("[[\"one\", \"2\n\", 5000, \"one\", nil]]");
}

static void no_path_means_standard_input(tea_State *T) {
    write_file("input.tea", "export var x = 3");
    CHECK(freopen("input.tea", "r", stdin) && tea_do_file(T, NULL) == 0);
    CHECK(tea_get_var(T, "=<stdin>", "x"));
}

static void the_report_has_the_calls(tea_State *T) {
    CHECK(run(T, "job", "function f() { error('no') }\nf()") == TEA_ERROR_RUNTIME);
    CHECK_TEXT(tea_get_string(T, -1), "no");
    CHECK_TEXT(steep_push_report(T),
               "no\nFile job [line 1] in function f\nFile job [line 2] in function <script>");
    CHECK_RUNS("");
    CHECK_TEXT(steep_push_report(T), "");
}

static int compile(tea_State *T, const char *source, const char *const *parameters) {
    return steep_compile(T, source, strlen(source), "main", parameters);
}

static double call_with(tea_State *T, double argument) {
    tea_push_value(T, -1);
    tea_push_number(T, argument);
    CHECK(tea_pcall(T, 1) == TEA_OK);
    const double result = tea_get_number(T, -1);
    tea_pop(T, 1);
    return result;
}

static void a_compiled_function_keeps_what_it_assigns(tea_State *T) {
    CHECK_RUNS("var count = 10\nvar rate = 2\nfunction twice(n) { return n * 2 }");
    const char *source = "const add = () => count += x\nfor i in 0..rate { add() }\ntwice(count)";
    CHECK(compile(T, source, (const char *[]){"x", NULL}) == TEA_OK);
    CHECK(call_with(T, 1) == 24 && call_with(T, 1) == 24);
    CHECK_RUNS("assert(count == 10)\nrate = 3");
    CHECK(call_with(T, 1) == 26);
    CHECK(run(T, "main", "add") == TEA_ERROR_SYNTAX);
    CHECK(compile(T, "rate = rate + 1\nrate", (const char *[]){"rate", NULL}) == TEA_OK);
    CHECK(call_with(T, 7) == 8);
    CHECK(compile(T, "", NULL) == TEA_OK && tea_pcall(T, 0) == TEA_OK && tea_is_nil(T, -1));
}

static void compiling_refuses_bad_names(tea_State *T) {
    CHECK(compile(T, "1 +\n  prise", (const char *[]){"price", NULL}) == TEA_ERROR_SYNTAX);
    CHECK(strstr(tea_get_string(T, -1), "[line 2]: Undefined variable 'prise'"));
    const char *const *bad[] = {(const char *[]){"a b", NULL}, (const char *[]){"1a", NULL},
                                (const char *[]){"", NULL}, (const char *[]){"a", "a", NULL}};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
        CHECK(compile(T, "1", bad[i]) == TEA_ERROR_RUNTIME &&
              strstr(tea_get_string(T, -1), "param"));
}

RUN_TESTS(a_compiled_function_keeps_what_it_assigns, compiling_refuses_bad_names,
          chunks_of_one_name_share_variables, a_failure_pushes_one_message,
          a_reader_may_stop_anywhere_and_use_the_api, imports_start_beside_the_file,
          scripts_use_files, no_path_means_standard_input, the_report_has_the_calls)
