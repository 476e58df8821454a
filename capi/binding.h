// The public header as Go sees it. cgo declares its exports without const, so with const
// out of the way the C compiler checks every one of them against hoverkit.h.
#ifndef HOVERKIT_BINDING_H
#define HOVERKIT_BINDING_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#define const
#include "hoverkit.h"
#undef const

// Takes over a message from malloc, as the calling thread's last error.
void hk_keep_error(char* message);

#endif
