#pragma once

#include <version>

// Compiles a function and all that it calls twice, for any x86-64 and for those with AVX2, and has the loader
// choose. It is off under the sanitizers, which aren't yet initialised when the loader chooses.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && !defined(__SANITIZE_ADDRESS__) && \
    !defined(__SANITIZE_THREAD__)
#define TTT_VECTORISED [[gnu::flatten, gnu::target_clones("arch=x86-64-v3", "default")]]
#else
#define TTT_VECTORISED
#endif
