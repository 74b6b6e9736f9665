/* loader.h: finding a module's source and running it once. Each language chooses where to look
 * and in what order, and words the failure. */
#pragma once
#include "vm/vm.h"

typedef struct Origin {
    String *key;       /* In `vm->modules`. */
    String *name;      /* A canonical path, or the host's name for it. */
    String *path;      /* As errors show it. */
    String *real_path; /* NULL unless it is a file. */
    String *text;      /* NULL for a file that is still to be read. */
    Module *module;    /* Set if it has been loaded, or is being: see `is_running`. */
} Origin;

/* The source of the innermost running script, or NULL. */
Source *loader_current_source(const Vm *vm);
/* The source of the main script, or NULL. It is kept in ROOT_MAIN_SOURCE. */
Source *loader_main_source(const Vm *vm);

/* False from either means that the import must start over, by call_when_ready. The first comes
 * before looking for a name, whose source the host may have to fetch. The second comes before
 * using what was found, which another run may be in the middle of loading. */
bool loader_may_look(Vm *vm, String *name);
bool loader_may_import(Vm *vm, const Origin *origin);
/* Has the next import of the host's module, or of the file at that path, load it afresh. */
void loader_forget(Vm *vm, String *name);

/* Looks among the modules that the host supplies by name. */
bool loader_find_hosted(Vm *vm, String *name, Origin *origin);
/* Looks for the file `name` + `suffix` from the folder of `beside`, or from the current folder if
 * that is NULL or came from no file. */
bool loader_find_file(Vm *vm, const Source *beside, String *name, const char *suffix,
                      Origin *origin);
/* The hint for when that has found nothing, which names the folder. */
String *loader_say_searched(Vm *vm, const Source *beside, String *name);

/* Gives the module as a value, after registering and running it if it is new. One that fails is
 * forgotten. May give PENDING. */
Value loader_import(Vm *vm, const Origin *origin);

/* The text of a script. Raises `kind` with "Cannot open PATH: REASON". */
String *loader_read(Vm *vm, String *path, ErrorKind kind);
/* Compiles `text` in `module`, or in a new and unregistered one if that is NULL. With `is_file`,
 * its imports start from the folder of `path`, whether or not such a file exists. */
Closure *loader_compile(Vm *vm, Module *module, String *path, String *text, bool is_file,
                        ChunkKind kind);
/* The same with `is_file`, for the main script. If the file exists, its module is registered and
 * marked as running. */
Closure *loader_compile_main(Vm *vm, Module *module, String *path, String *text, ChunkKind kind);
