// What Go calls directly. All else goes through the table.
#ifndef HOVERKIT_JOLT_ENTRY_H
#define HOVERKIT_JOLT_ENTRY_H

#include "../engine.h"

#ifdef __cplusplus
extern "C" {
#endif

// The first instruction set that Jolt's library needs and this processor lacks, or null.
const char* hk_jolt_missing_instructions(void);
// Starts Jolt, once. It returns null if the library was built with other defines than this code.
const hk_engine* hk_jolt_start(void);
// Such as "5.5.0".
const char* hk_jolt_version(void);
// The file from which Jolt's code was loaded, or "" if that cannot be told.
const char* hk_jolt_library(void);

#ifdef __cplusplus
}
#endif

#endif
