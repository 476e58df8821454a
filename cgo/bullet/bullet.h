// What Go calls directly. All else goes through the tables.
#ifndef HOVERKIT_BULLET_BULLET_H
#define HOVERKIT_BULLET_BULLET_H

#include "../engine.h"

#ifdef __cplusplus
extern "C" {
#endif

const hk_engine* hk_bullet_engine(void);
const hk_engine* hk_bullet_stock_engine(void);

// Such as 324.
int hk_bullet_version(void);
// The file from which Bullet's code was loaded, or "" if that cannot be told.
const char* hk_bullet_library(void);
// The file of another Bullet that the process has bound in its place, or null.
const char* hk_bullet_impostor(void);

#ifdef __cplusplus
}
#endif

#endif
