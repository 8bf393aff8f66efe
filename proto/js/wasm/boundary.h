/* Marks the functions that cross between the module and src/engine.ts. */
#ifndef WASM_BOUNDARY_H
#define WASM_BOUNDARY_H

#ifdef __wasm__
#define EXPORT(name) __attribute__((export_name(name)))
#define IMPORT(name) __attribute__((import_module("host"), import_name(name)))
#else /* the linter compiles for its own machine */
#define EXPORT(name)
#define IMPORT(name)
#endif

#endif
