// The back end is one translation unit, so that the compiler can inline across its stages.
#include "algebra.h"  // before any of Bullet's headers

// The rest.
#include "../boundary.h"
#include "bullet.h"
#include "stock.h"
#include "world.h"

const hk_engine* hk_bullet_engine(void) {
  return hoverkit::Boundary<hoverkit::bullet::World, hoverkit::bullet::Shape>::table();
}

const hk_engine* hk_bullet_stock_engine(void) {
  return hoverkit::Boundary<hoverkit::bullet::StockWorld, hoverkit::bullet::Shape>::table();
}

int hk_bullet_version(void) { return btGetVersion(); }
