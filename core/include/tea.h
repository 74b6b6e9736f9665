/* tea.h: Steep's C API, which is that of Teascript. steep.h has the additions.
 *
 * Values pass through a stack that grows by itself. Each running C function has its own frame, in
 * which 0 is the bottom and -1 the top. An index at or above the top names *none*. A comment such
 * as [key -> value] shows the top of the stack before and after.
 *
 * An error leaves by a long jump to the nearest protected call. Any function that allocates or
 * runs a script can raise one, and so does every misuse: a bad index, count or type. */
#ifndef TEA_H
#define TEA_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

#include "teaconf.h"

#ifdef __cplusplus
extern "C" {
#endif

/* These describe the Teascript API that this one matches. */
#define TEA_VERSION "0.0.0"
#define TEA_VERSION_MAJOR 0
#define TEA_VERSION_MINOR 0
#define TEA_VERSION_PATCH 0
#define TEA_VERSION_NUMBER 0
#define TEA_REPOSITORY "https://github.com/RevengerWizard/teascript"
#define TEA_SIGNATURE "\x1bTea"

typedef struct tea_State tea_State;
typedef double tea_Number;
typedef ptrdiff_t tea_Integer;

/* Its frame starts as its arguments, after the receiver if it is a method. Its result is whatever
 * it leaves on top, or nil if the frame is empty. */
typedef void (*tea_CFunction)(tea_State *T);
/* Gets a dead userdata's block. It must not call the API. */
typedef void (*tea_Finalizer)(void *p);
/* As realloc, and frees when `nsize` is 0. It may give NULL to refuse. */
typedef void *(*tea_Alloc)(void *ud, void *ptr, size_t osize, size_t nsize);
/* Gives the next piece of a source text, or NULL at its end. */
typedef const char *(*tea_Reader)(tea_State *T, void *ud, size_t *sz);
typedef int (*tea_Writer)(tea_State *T, void *ud, const void *p, size_t sz);

/* `nargs` values are required, counting a receiver, and `nopts` more are allowed. Either may be
 * TEA_VARG. An array of rows ends at a NULL name. */
typedef struct tea_Reg {
    const char *name;
    tea_CFunction fn;
    int nargs;
    int nopts;
} tea_Reg;

typedef struct tea_Methods {
    const char *name;
    const char *type; /* "method", "static", "getter" or "get", "setter" or "set". */
    tea_CFunction fn;
    int nargs;
    int nopts;
} tea_Methods;

#define TEA_VARG (-255)
#define TEA_MIN_STACK 20

#define TEA_OK 0
#define TEA_ERROR_SYNTAX 1
#define TEA_ERROR_RUNTIME 2
#define TEA_ERROR_MEMORY 3
#define TEA_ERROR_FILE 4
#define TEA_ERROR_ERROR 5 /* Never returned. */

#define TEA_TYPE_NONE 0
#define TEA_TYPE_NIL 1
#define TEA_TYPE_BOOL 2
#define TEA_TYPE_NUMBER 3
#define TEA_TYPE_POINTER 4
#define TEA_TYPE_STRING 5
#define TEA_TYPE_RANGE 6
#define TEA_TYPE_FUNCTION 7
#define TEA_TYPE_MODULE 8
#define TEA_TYPE_CLASS 9
#define TEA_TYPE_INSTANCE 10
#define TEA_TYPE_LIST 11
#define TEA_TYPE_MAP 12
#define TEA_TYPE_USERDATA 13

#define TEA_MASK_NONE (1 << TEA_TYPE_NONE)
#define TEA_MASK_NIL (1 << TEA_TYPE_NIL)
#define TEA_MASK_BOOL (1 << TEA_TYPE_BOOL)
#define TEA_MASK_NUMBER (1 << TEA_TYPE_NUMBER)
#define TEA_MASK_POINTER (1 << TEA_TYPE_POINTER)
#define TEA_MASK_STRING (1 << TEA_TYPE_STRING)
#define TEA_MASK_RANGE (1 << TEA_TYPE_RANGE)
#define TEA_MASK_FUNCTION (1 << TEA_TYPE_FUNCTION)
#define TEA_MASK_MODULE (1 << TEA_TYPE_MODULE)
#define TEA_MASK_CLASS (1 << TEA_TYPE_CLASS)
#define TEA_MASK_INSTANCE (1 << TEA_TYPE_INSTANCE)
#define TEA_MASK_LIST (1 << TEA_TYPE_LIST)
#define TEA_MASK_MAP (1 << TEA_TYPE_MAP)
#define TEA_MASK_USERDATA (1 << TEA_TYPE_USERDATA)

/* Pseudo-indexes: a map that only the host can reach, and the running C function's upvalues. */
#define TEA_REGISTRY_INDEX (-10000)
#define TEA_UPVALUES_INDEX (-11000)
#define tea_upvalue_index(i) (TEA_UPVALUES_INDEX - (i))

/* States. They share nothing, and each is for one thread at a time. */

/* All of the state's memory comes from `f`, or from the C heap if that is NULL. */
TEA_API tea_State *tea_new_state(tea_Alloc f, void *ud);
#define tea_open() tea_new_state(NULL, NULL)
TEA_API void tea_close(tea_State *T);
/* Scripts see `argv`, which is not copied, from `argf` on. */
TEA_API void tea_set_argv(tea_State *T, int argc, char **argv, int argf);
TEA_API int tea_get_argv(tea_State *T, char ***argv, int *argf);
/* `f` finds an unprotected error on top. If it returns, the process exits. Gives the old one. */
TEA_API tea_CFunction tea_atpanic(tea_State *T, tea_CFunction f);

/* Memory */

TEA_API tea_Alloc tea_get_allocf(tea_State *T, void **ud);
/* Replaces each of the two that is not NULL. */
TEA_API void tea_set_allocf(tea_State *T, tea_Alloc f, void *ud);
/* A full collection. Gives the KiB freed. */
TEA_API int tea_gc(tea_State *T);
/* Raw blocks from the allocator, which the host must free. A refusal raises. */
TEA_API void *tea_alloc(tea_State *T, size_t size);
TEA_API void *tea_realloc(tea_State *T, void *p, size_t size);
TEA_API void tea_free(tea_State *T, void *p);

/* The stack */

TEA_API int tea_get_top(tea_State *T);
/* Leaves `index` values, adding nils if need be. A negative index becomes the top. */
TEA_API void tea_set_top(tea_State *T, int index);
TEA_API int tea_absindex(tea_State *T, int index);
TEA_API void tea_pop(tea_State *T, int n);
TEA_API void tea_push_value(tea_State *T, int index);
TEA_API void tea_remove(tea_State *T, int index);
/* Moves the top value to `index`, shifting the others up. */
TEA_API void tea_insert(tea_State *T, int index);
/* [value ->] */
TEA_API void tea_replace(tea_State *T, int index);
TEA_API void tea_copy(tea_State *T, int from, int to);
TEA_API void tea_swap(tea_State *T, int a, int b);
/* Whether `n` more values keep the frame within TEA_MAX_CSTACK. The second raises if not. */
TEA_API bool tea_test_stack(tea_State *T, int n);
TEA_API void tea_check_stack(tea_State *T, int n, const char *msg);

/* Types and comparison */

TEA_API int tea_get_type(tea_State *T, int index);
TEA_API int tea_get_mask(tea_State *T, int index);
TEA_API const char *tea_typeof(tea_State *T, int index);
/* False for none, nil, bools, numbers and pointers. */
TEA_API bool tea_is_object(tea_State *T, int index);
TEA_API bool tea_is_cfunction(tea_State *T, int index);
/* Lists, maps and ranges by contents, or in the second by identity. Neither runs a script. */
TEA_API bool tea_equal(tea_State *T, int a, int b);
TEA_API bool tea_rawequal(tea_State *T, int a, int b);

#define tea_is_mask(T, i, m) (tea_get_mask(T, (i)) & (m))
#define tea_is_nonenil(T, i) (tea_get_type(T, (i)) <= TEA_TYPE_NIL)
#define tea_is_none(T, i) (tea_get_type(T, (i)) == TEA_TYPE_NONE)
#define tea_is_nil(T, i) (tea_get_type(T, (i)) == TEA_TYPE_NIL)
#define tea_is_bool(T, i) (tea_get_type(T, (i)) == TEA_TYPE_BOOL)
#define tea_is_number(T, i) (tea_get_type(T, (i)) == TEA_TYPE_NUMBER)
#define tea_is_pointer(T, i) (tea_get_type(T, (i)) == TEA_TYPE_POINTER)
#define tea_is_string(T, i) (tea_get_type(T, (i)) == TEA_TYPE_STRING)
#define tea_is_range(T, i) (tea_get_type(T, (i)) == TEA_TYPE_RANGE)
#define tea_is_function(T, i) (tea_get_type(T, (i)) == TEA_TYPE_FUNCTION)
#define tea_is_module(T, i) (tea_get_type(T, (i)) == TEA_TYPE_MODULE)
#define tea_is_class(T, i) (tea_get_type(T, (i)) == TEA_TYPE_CLASS)
#define tea_is_instance(T, i) (tea_get_type(T, (i)) == TEA_TYPE_INSTANCE)
#define tea_is_list(T, i) (tea_get_type(T, (i)) == TEA_TYPE_LIST)
#define tea_is_map(T, i) (tea_get_type(T, (i)) == TEA_TYPE_MAP)
#define tea_is_userdata(T, i) (tea_get_type(T, (i)) == TEA_TYPE_USERDATA)

/* Reading one exact type. For any other, `get` reports misuse and `check` a bad argument; `opt`
 * is `check` with a default for none and nil. An output pointer may be NULL. A string ends in a
 * zero byte, and stays where it is for as long as it is reachable. */

TEA_API bool tea_get_bool(tea_State *T, int index);
TEA_API tea_Number tea_get_number(tea_State *T, int index);
TEA_API tea_Integer tea_get_integer(tea_State *T, int index);
TEA_API const void *tea_get_pointer(tea_State *T, int index);
TEA_API const char *tea_get_string(tea_State *T, int index);
TEA_API const char *tea_get_lstring(tea_State *T, int index, size_t *len);
TEA_API void *tea_get_userdata(tea_State *T, int index);
TEA_API void tea_get_range(tea_State *T, int index, tea_Number *start, tea_Number *end,
                           tea_Number *step);

TEA_API bool tea_check_bool(tea_State *T, int index);
TEA_API tea_Number tea_check_number(tea_State *T, int index);
TEA_API tea_Integer tea_check_integer(tea_State *T, int index);
TEA_API const void *tea_check_pointer(tea_State *T, int index);
TEA_API const char *tea_check_string(tea_State *T, int index);
TEA_API const char *tea_check_lstring(tea_State *T, int index, size_t *len);
TEA_API void *tea_check_userdata(tea_State *T, int index);
TEA_API tea_CFunction tea_check_cfunction(tea_State *T, int index);
TEA_API void tea_check_range(tea_State *T, int index, tea_Number *start, tea_Number *end,
                             tea_Number *step);
TEA_API void tea_check_type(tea_State *T, int index, int type);
TEA_API void tea_check_any(tea_State *T, int index);
/* The string's position in an array that ends in NULL. `def` may stand in for none or nil. */
TEA_API int tea_check_option(tea_State *T, int index, const char *def, const char *const options[]);

#define tea_check_list(T, i) tea_check_type(T, (i), TEA_TYPE_LIST)
#define tea_check_map(T, i) tea_check_type(T, (i), TEA_TYPE_MAP)
#define tea_check_function(T, i) tea_check_type(T, (i), TEA_TYPE_FUNCTION)
#define tea_check_module(T, i) tea_check_type(T, (i), TEA_TYPE_MODULE)
#define tea_check_class(T, i) tea_check_type(T, (i), TEA_TYPE_CLASS)
#define tea_check_instance(T, i) tea_check_type(T, (i), TEA_TYPE_INSTANCE)

TEA_API bool tea_opt_bool(tea_State *T, int index, bool def);
TEA_API tea_Number tea_opt_number(tea_State *T, int index, tea_Number def);
TEA_API tea_Integer tea_opt_integer(tea_State *T, int index, tea_Integer def);
TEA_API const void *tea_opt_pointer(tea_State *T, int index, void *def);
TEA_API const char *tea_opt_string(tea_State *T, int index, const char *def);
TEA_API const char *tea_opt_lstring(tea_State *T, int index, const char *def, size_t *len);
TEA_API void *tea_opt_userdata(tea_State *T, int index, void *def);
TEA_API tea_CFunction tea_opt_cfunction(tea_State *T, int index, tea_CFunction def);
/* Pushes a nil if `index` is none. */
TEA_API void tea_opt_nil(tea_State *T, int index);

/* Converting any type */

TEA_API bool tea_to_bool(tea_State *T, int index);
/* As `tonumber`. What does not convert gives 0, and false in `ok`. */
TEA_API tea_Number tea_to_numberx(tea_State *T, int index, bool *ok);
TEA_API tea_Number tea_to_number(tea_State *T, int index);
TEA_API tea_Integer tea_to_integerx(tea_State *T, int index, bool *ok);
TEA_API tea_Integer tea_to_integer(tea_State *T, int index);
/* [-> string] As `tostring`. For none they give NULL and push nothing. */
TEA_API const char *tea_to_lstring(tea_State *T, int index, size_t *len);
TEA_API const char *tea_to_string(tea_State *T, int index);
/* A pointer's value or a userdata's block. The first also gives any other object's address. */
TEA_API const void *tea_to_pointer(tea_State *T, int index);
TEA_API void *tea_to_userdata(tea_State *T, int index);
TEA_API tea_CFunction tea_to_cfunction(tea_State *T, int index);

/* Pushing. Strings are copied, and the copy is returned. */

TEA_API void tea_push_nil(tea_State *T);
TEA_API void tea_push_true(tea_State *T);
TEA_API void tea_push_false(tea_State *T);
TEA_API void tea_push_bool(tea_State *T, bool b);
TEA_API void tea_push_number(tea_State *T, tea_Number n);
TEA_API void tea_push_integer(tea_State *T, tea_Integer n);
TEA_API void tea_push_pointer(tea_State *T, void *p);
TEA_API const char *tea_push_string(tea_State *T, const char *s);
TEA_API const char *tea_push_lstring(tea_State *T, const char *s, size_t len);
#define tea_push_literal(T, s) tea_push_lstring(T, "" s, sizeof(s) - 1)
/* As printf, except that %f, %g and %e all write a number as a script would print it. */
TEA_API const char *tea_push_fstring(tea_State *T, const char *fmt, ...);
TEA_API const char *tea_push_vfstring(tea_State *T, const char *fmt, va_list args);
TEA_API void tea_push_range(tea_State *T, tea_Number start, tea_Number end, tea_Number step);
TEA_API void tea_push_cfunction(tea_State *T, tea_CFunction fn, int nargs, int nopts);
/* [upvalues... -> function] Up to 255 of them. */
TEA_API void tea_push_cclosure(tea_State *T, tea_CFunction fn, int nup, int nargs, int nopts);
/* [strings... -> string] */
TEA_API void tea_concat(tea_State *T, int n);

/* Lists. Positions count from 0. False means out of range, and then nothing has changed. */

/* [-> list] It is empty: `n` is only a hint of the size to come. */
TEA_API void tea_new_list(tea_State *T, size_t n);
/* Of a string, list, map or userdata. Otherwise -1. */
TEA_API int tea_len(tea_State *T, int index);
TEA_API void tea_add_item(tea_State *T, int list);           /* [value ->] */
TEA_API bool tea_get_item(tea_State *T, int list, int n);    /* [-> value] */
TEA_API bool tea_set_item(tea_State *T, int list, int n);    /* [value ->] */
TEA_API bool tea_insert_item(tea_State *T, int list, int n); /* [value ->] */
TEA_API bool tea_delete_item(tea_State *T, int list, int n);

/* Maps. A `get` that finds nothing gives false and leaves the stack as it was. */

TEA_API void tea_new_map(tea_State *T);               /* [-> map] */
TEA_API bool tea_get_field(tea_State *T, int map);    /* [key -> value] */
TEA_API void tea_set_field(tea_State *T, int map);    /* [key value ->] */
TEA_API bool tea_delete_field(tea_State *T, int map); /* [key ->] */
/* [-> value] It also reads the exports of a module. */
TEA_API bool tea_get_key(tea_State *T, int map, const char *key);
TEA_API void tea_set_key(tea_State *T, int map, const char *key); /* [value ->] */
TEA_API bool tea_delete_key(tea_State *T, int map, const char *key);
TEA_API bool tea_get_fieldi(tea_State *T, int map, tea_Integer key); /* [-> value] */
TEA_API void tea_set_fieldi(tea_State *T, int map, tea_Integer key); /* [value ->] */
/* [key -> key value] The next pair in insertion order, from nil. At the end, 0 and [key ->]. */
TEA_API int tea_next(tea_State *T, int map);

/* Attributes and subscripts, as in a script. A method comes back bound to its receiver. */

TEA_API void tea_get_attr(tea_State *T, int obj, const char *name); /* [-> value] */
/* [value ->] On a class it adds a method. */
TEA_API void tea_set_attr(tea_State *T, int obj, const char *name);
TEA_API bool tea_has_attr(tea_State *T, int obj, const char *name);
TEA_API void tea_delete_attr(tea_State *T, int obj, const char *name);
TEA_API void tea_get_index(tea_State *T, int obj); /* [key -> value] */
TEA_API void tea_set_index(tea_State *T, int obj); /* [key value ->] */

/* Globals, which must exist before code that names them is loaded, and the exports of modules.
 * A `get` is [-> value] unless it gives false, and a `set` is [value ->]. */

TEA_API bool tea_get_global(tea_State *T, const char *name);
TEA_API void tea_set_global(tea_State *T, const char *name);
TEA_API bool tea_get_var(tea_State *T, const char *module, const char *name);
TEA_API void tea_set_var(tea_State *T, const char *module, const char *name);

/* Modules and classes. Each `new`, `create` and `import` pushes one. */

/* A module is registered for `import`, or found if its name is taken. A submodule is neither. */
TEA_API void tea_new_module(tea_State *T, const char *name);
TEA_API void tea_new_submodule(tea_State *T, const char *name);
TEA_API void tea_create_module(tea_State *T, const char *name, const tea_Reg *rows);
TEA_API void tea_create_submodule(tea_State *T, const char *name, const tea_Reg *rows);
TEA_API void tea_import(tea_State *T, const char *name);
TEA_API void tea_new_class(tea_State *T, const char *name);
TEA_API void tea_create_class(tea_State *T, const char *name, const tea_Methods *rows);
/* [owner upvalues... -> owner] Each function gets its own copy of the upvalues. */
TEA_API void tea_set_funcs(tea_State *T, const tea_Reg *rows, int nup);
TEA_API void tea_set_methods(tea_State *T, const tea_Methods *rows, int nup);

/* Userdata: a block of host bytes that never moves, and `nuvs` values that it keeps alive.
 * `name` is a class in the registry, or else the latest class that the host made by that name. */

TEA_API void *tea_new_userdata(tea_State *T, size_t size);
TEA_API void *tea_new_userdatav(tea_State *T, size_t size, int nuvs);
TEA_API void *tea_new_udata(tea_State *T, size_t size, const char *name);
TEA_API void *tea_new_udatav(tea_State *T, size_t size, int nuvs, const char *name);
/* The block of a userdata of exactly that class. Otherwise NULL, or in the second an error. */
TEA_API void *tea_test_udata(tea_State *T, int index, const char *name);
TEA_API void *tea_check_udata(tea_State *T, int index, const char *name);
TEA_API bool tea_get_udvalue(tea_State *T, int ud, int n); /* [-> value] */
TEA_API void tea_set_udvalue(tea_State *T, int ud, int n); /* [value ->] */
/* For the userdata on top. It runs once, after the class's `gc` method if there is one. */
TEA_API void tea_set_finalizer(tea_State *T, tea_Finalizer f);

/* Loading. A loader compiles, never raises, gives a status, and pushes a function or a message.
 * Chunks of one `name` share a module, unless it is NULL or starts with '?'. A `mode` that is not
 * NULL must have a 't' in it. */

TEA_API int tea_load_bufferx(tea_State *T, const char *s, size_t size, const char *name,
                             const char *mode);
TEA_API int tea_load_buffer(tea_State *T, const char *s, size_t size, const char *name);
/* Here a NULL `name` stands for `path`, and a NULL `path` for standard input. */
TEA_API int tea_load_filex(tea_State *T, const char *path, const char *name, const char *mode);
TEA_API int tea_load_file(tea_State *T, const char *path, const char *name);
TEA_API int tea_loadx(tea_State *T, tea_Reader reader, void *ud, const char *name,
                      const char *mode);
TEA_API int tea_load(tea_State *T, tea_Reader reader, void *ud, const char *name);
/* Loads one expression. Calling the function gives its value. */
TEA_API int tea_eval(tea_State *T, const char *s);
/* Steep has no bytecode files: this gives TEA_ERROR_SYNTAX. */
TEA_API int tea_dump(tea_State *T, tea_Writer writer, void *ud);

/* Calling */

/* [function arguments... -> result] */
TEA_API void tea_call(tea_State *T, int n);
/* The same, protected. Unless it gives TEA_OK, the error is in place of the result. */
TEA_API int tea_pcall(tea_State *T, int n);
/* [-> result] A protected call of `fn`, with `ud` as a pointer at index 0. */
TEA_API int tea_pccall(tea_State *T, tea_CFunction fn, void *ud);
#define tea_do_file(T, path) (tea_load_file(T, (path), NULL) || tea_pcall(T, 0))
#define tea_dofile(T, path) tea_do_file(T, path)

/* Raising. The results exist so that these can stand in an expression. */

TEA_API void tea_throw(tea_State *T); /* The top value. */
TEA_API int tea_error(tea_State *T, const char *fmt, ...);
TEA_API int tea_arg_error(tea_State *T, int index, const char *msg);
TEA_API int tea_type_error(tea_State *T, int index, const char *want);
/* Raises only if `n` is more than the frame holds. `msg` is not used. */
TEA_API int tea_arglimit_error(tea_State *T, int n, const char *msg);
#define tea_arg_check(T, cond, i, msg) ((void)((cond) || tea_arg_error(T, (i), (msg))))

#ifdef __cplusplus
}
#endif

#endif
