// What a query sees, and which of two hits it prefers.
#ifndef HOVERKIT_JOLT_FILTER_H
#define HOVERKIT_JOLT_FILTER_H

#include <tuple>

#include "body.h"

namespace hoverkit::jolt {

class Filter {
 public:
  Filter(const hk_filter& def, const uint64_t* surfaces, int32_t carrier = HK_NONE)
      : def_(def), listed_(def.surface_count > 0 ? surfaces + def.first_surface : nullptr), carrier_(carrier) {
    if ((def.flags & HK_SEE_SENSORS) == 0) hidden_ |= HK_SENSOR;
    if ((def.flags & HK_SEE_LIQUIDS) == 0) hidden_ |= HK_LIQUID;
  }

  // Whether it sees any part of a body.
  bool sees(const Body& body) const {
    if (body.slot == def_.exclude || body.slot == carrier_) return false;
    if ((body.flags & hidden_) != 0 || (body.layers & def_.ignores) != 0) return false;
    return admits(body.surface) || body.shape->sheet().has_surfaces();
  }

  bool sees(const Body& body, int32_t part) const {
    const uint64_t own = body.shape->sheet().surface(part);
    return admits(own != 0 ? own : body.surface);
  }

 private:
  bool admits(uint64_t surface) const {
    const uint64_t* end = listed_ + def_.surface_count;
    return (std::find(listed_, end, surface) != end) == ((def_.flags & HK_ONLY_SURFACES) != 0);
  }

  hk_filter def_;
  const uint64_t* listed_;
  int32_t carrier_;
  uint32_t hidden_ = 0;
};

inline hk_hit miss(double limit) { return {{}, {}, limit, HK_NONE, 0}; }

// Ties go by slot and then by part, so that the order of search never shows.
inline bool beats(double distance, int32_t body, int32_t part, const hk_hit& best) {
  if (best.body == HK_NONE) return distance <= best.distance;
  return std::tie(distance, body, part) < std::tie(best.distance, best.body, best.part);
}

}  // namespace hoverkit::jolt

#endif
