// Which bodies pass through sensors during a step.
#ifndef HOVERKIT_JOLT_SENSORS_H
#define HOVERKIT_JOLT_SENSORS_H

#include "patch.h"

namespace hoverkit::jolt {

class Sensors {
 public:
  explicit Sensors(const Bodies& bodies) : bodies_(&bodies) {}

  void begin(bool any) {
    any_ = any;
    found_.clear();
  }
  bool any() const { return any_; }

  // Follows a body from where it is until a time. Each leg of its path comes here before it is taken.
  void follow(const Body& body, double until) {
    if (!any_ || !body.is_tangible()) return;
    for (const Neighbor& neighbor : body.neighbors) {
      const Body& sensor = (*bodies_)[neighbor.slot];
      if ((sensor.flags & HK_SENSOR) == 0 || body.ignores_layers_of(sensor) || !body.swept.overlaps(sensor.swept) ||
          !(body.shape->is_solid() || sensor.shape->is_solid()) ||
          !Encounter(body, sensor, body.time, until).comes_within(0)) {
        continue;
      }
      found_.push_back({{}, {}, 0, 0, 0, std::min(body.slot, sensor.slot), std::max(body.slot, sensor.slot), 0, 0});
    }
  }

  // Merges what was found with the contacts between solids.
  const std::vector<hk_contact>& among(const std::vector<hk_contact>& contacts) {
    if (found_.empty()) return contacts;
    std::sort(found_.begin(), found_.end(), precedes);
    const auto same = [](const hk_contact& p, const hk_contact& q) { return !precedes(p, q); };
    found_.erase(std::unique(found_.begin(), found_.end(), same), found_.end());
    all_.clear();
    std::merge(contacts.begin(), contacts.end(), found_.begin(), found_.end(), std::back_inserter(all_), precedes);
    return all_;
  }

 private:
  const Bodies* bodies_;
  bool any_ = false;
  std::vector<hk_contact> found_, all_;
};

}  // namespace hoverkit::jolt

#endif
