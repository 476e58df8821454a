// Drops the contacts that lie on a stretch of path which the body will never travel.
#ifndef HOVERKIT_BULLET_FORESIGHT_H
#define HOVERKIT_BULLET_FORESIGHT_H

#include "patch.h"

namespace hoverkit::bullet {

// A sweep runs on through the first thing that it hits, and finds what is behind or inside that.
// Such a contact would be a ghost. If the body's real path leads there after all, Guard stops it.
class Foresight {
 public:
  void prune(const Bodies& bodies, Patches& patches) {
    if (std::none_of(patches.begin(), patches.end(), [](const Patch& patch) { return patch.time > 0; })) return;
    ends_.assign(bodies.size(), 1);
    for (const Patch& patch : patches) {
      if (!bodies[patch.b].is_dynamic()) ends_[patch.a] = std::min(ends_[patch.a], time_of_sinking(bodies, patch));
    }
    for (auto first = patches.begin(); first != patches.end();) {
      const auto last = std::find_if(first, patches.end(), [&](const Patch& p) { return p.key() != first->key(); });
      double end = std::min(ends_[first->a], ends_[first->b]);
      for (auto patch = first; patch != last && last - first > 1; ++patch)
        end = std::min(end, time_of_sinking(bodies, *patch));
      for (; first != last; ++first) first->count = first->time > end ? 0 : first->count;
    }
    patches.erase(std::remove_if(patches.begin(), patches.end(), [](const Patch& p) { return p.count == 0; }),
                  patches.end());
  }

 private:
  // The share of the step after which, with nothing to stop them, the bodies would overlap deeply.
  static double time_of_sinking(const Bodies& bodies, const Patch& patch) {
    const Body& a = bodies[patch.a];
    const Body& b = bodies[patch.b];
    double time = 1;
    for (const ContactPoint& point : patch) {
      const double closing = -relative_shift(a, b, point).dot(patch.normal);
      const double room = std::max(point.gap, 0.0) + deepest_allowed(a, b);
      if (closing > room) time = std::min(time, room / closing);
    }
    return std::max(time, patch.time);
  }

  std::vector<double> ends_;  // when something immovable ends each body's path, by slot
};

}  // namespace hoverkit::bullet

#endif
