// What a query sees, and which of two hits it prefers.
#ifndef HOVERKIT_BULLET_FILTER_H
#define HOVERKIT_BULLET_FILTER_H

#include <tuple>

#include "body.h"

namespace hoverkit::bullet {

class Filter {
 public:
  Filter(const hk_filter& filter, const uint64_t* surfaces, int32_t carrier = HK_NONE)
      : filter_(filter),
        surfaces_(surfaces),
        carrier_(carrier),
        unseen_(((filter.flags & HK_SEE_SENSORS) != 0 ? 0 : HK_SENSOR) |
                ((filter.flags & HK_SEE_LIQUIDS) != 0 ? 0 : HK_LIQUID)) {}

  // Whether it sees any part of a body.
  bool sees(const Body& body) const {
    return body.slot != filter_.exclude && body.slot != carrier_ && (body.flags & unseen_) == 0 &&
           (body.layers & filter_.ignores) == 0 && (sees_surface(body.surface) || body.shape->sheet().has_surfaces());
  }

  bool sees(const Body& body, int32_t part) const {
    return filter_.surface_count == 0 ? sees_surface(0) : sees_surface(body.shape->sheet().surface(part, body.surface));
  }

 private:
  bool sees_surface(uint64_t surface) const {
    bool listed = false;
    for (int32_t i = 0; i < filter_.surface_count; i++) listed |= surfaces_[filter_.first_surface + i] == surface;
    return listed == ((filter_.flags & HK_ONLY_SURFACES) != 0);
  }

  hk_filter filter_;
  const uint64_t* surfaces_;
  int32_t carrier_;
  uint32_t unseen_;
};

// The nearest hit within a limit, whatever the order in which hits are offered.
struct Nearest {
  hk_hit hit;

  explicit Nearest(double limit) : hit{{}, {}, limit, HK_NONE, 0} {}

  // If it returns true, the caller fills in the point and the normal.
  bool accept(double distance, int32_t body, int32_t part) {
    if (distance > hit.distance || distance >= kHuge ||
        (distance == hit.distance && hit.body != HK_NONE && std::tie(body, part) > std::tie(hit.body, hit.part))) {
      return false;
    }
    hit.distance = distance;
    hit.body = body;
    hit.part = part;
    return true;
  }
};

}  // namespace hoverkit::bullet

#endif
