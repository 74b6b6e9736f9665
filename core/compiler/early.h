/* early.h: compiling the functions of a long source while the rest is still being parsed.
 *
 * A tree takes twenty times the room of its text. So after each top-level statement, the functions
 * in it are compiled and their part of the tree is used again. That code rests on guesses about the
 * text still to come, such as that it assigns nothing to a function which has been called. Whoever
 * finds a guess wrong gives up, and the source is then compiled from a whole tree. */
#pragma once
#include "compiler/tree.h"

/* Parses and compiles. It passes `is_early` on to its tree. */
typedef Closure *(*FrontEnd)(Vm *vm, Source *source, ChunkKind kind, bool is_early);

/* Runs the front end, early if that is worth trying, and again if that fails. */
Closure *early_compile(Vm *vm, Source *source, ChunkKind kind, FrontEnd front_end);

/* For a tree that `is_early`, after each top-level statement, once its names have variables. */
void early_end_statement(Tree *tree);

RAISES void early_give_up(Tree *tree);
