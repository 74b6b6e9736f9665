/* translator.h: compiling hot bytecode to wasm modules, which the bridge instantiates. */
#pragma once
#include "vm/run/tier.h"

extern const Translator wasm_translator;
