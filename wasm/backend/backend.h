/* backend.h: the optimiser's back end that makes a wasm module of each unit. */
#pragma once
#include "optimize/optimizer.h"

extern const Backend wasm_backend;
