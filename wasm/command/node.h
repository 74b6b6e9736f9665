/* node.h: the steep command under Node.
 *
 * The command is core/cli and the POSIX host of core/api, unchanged, over Emscripten's C library.
 * That library keeps stdio's buffers, and reads and writes through WASI's calls. This folder adds
 * the system calls that it lacks. web/command supplies the imports of both. */
#pragma once

#define FROM_NODE(name) __attribute__((import_module("node"), import_name(#name)))
#define FOR_NODE(name) __attribute__((export_name(#name)))
