// Boxes in single precision, four at a time, for the processor's vector unit.
#ifndef HOVERKIT_BULLET_QUAD_H
#define HOVERKIT_BULLET_QUAD_H

#include <cstdint>

#include "algebra.h"

namespace hoverkit::bullet {

using Floats = float __attribute__((vector_size(16)));
using Bits = int32_t __attribute__((vector_size(16)));

inline Floats lanes(float value) { return Floats{value, value, value, value}; }

// One bit for each lane that a comparison found true.
inline uint32_t lane_mask(Bits found) {
#ifdef __SSE__
  return __builtin_ia32_movmskps(reinterpret_cast<Floats>(found));
#else
  found &= Bits{1, 2, 4, 8};
  return found[0] | found[1] | found[2] | found[3];
#endif
}

// Bounds in single precision, never smaller than those they were made from. The last lane is spare.
struct FloatBounds {
  Floats low = lanes(INFINITY), high = lanes(-INFINITY);

  FloatBounds() = default;
  FloatBounds(Floats from, Floats to) : low(from), high(to) {}
  explicit FloatBounds(const Bounds& box) : low(narrow(box.low)), high(narrow(box.high)) {
    low -= slack(low);
    high += slack(high);
  }

  static FloatBounds between(const Vec& one, const Vec& other) {
    const Floats low = lesser(narrow(one), narrow(other));
    const Floats high = greater(narrow(one), narrow(other));
    return {low - slack(low), high + slack(high)};
  }

  Bounds widened() const { return {{low[0], low[1], low[2]}, {high[0], high[1], high[2]}}; }
  bool contains(const FloatBounds& other) const { return lane_mask((other.low < low) | (other.high > high)) == 0; }
  void add(const FloatBounds& other) { *this = {lesser(low, other.low), greater(high, other.high)}; }

 private:
  static Floats narrow(const Vec& v) {
    return Floats{static_cast<float>(v.x()), static_cast<float>(v.y()), static_cast<float>(v.z()), 0};
  }
  static Floats slack(Floats value) { return lesser(greater(value, -value) * 3e-7F + 1e-6F, lanes(1e37F)); }
};

// Four boxes, each with an item. A spare lane is inside out, so it meets nothing.
struct Quad {
  static constexpr int kLanes = 4;

  Floats low[3] = {lanes(INFINITY), lanes(INFINITY), lanes(INFINITY)};
  Floats high[3] = {lanes(-INFINITY), lanes(-INFINITY), lanes(-INFINITY)};
  Bits items = {0, 0, 0, 0};

  FloatBounds box(int lane) const {
    return {Floats{low[0][lane], low[1][lane], low[2][lane], 0},
            Floats{high[0][lane], high[1][lane], high[2][lane], 0}};
  }
  void set(int lane, const FloatBounds& box, int32_t item) {
    for (int axis = 0; axis < 3; axis++) {
      low[axis][lane] = box.low[axis];
      high[axis][lane] = box.high[axis];
    }
    items[lane] = item;
  }
  bool is_used(int lane) const { return low[0][lane] <= high[0][lane]; }

  // All ones in each lane that overlaps a box.
  Bits overlaps(const FloatBounds& box) const {
    const auto on = [&](int axis) { return (low[axis] < box.high[axis]) & (high[axis] > box.low[axis]); };
    return on(0) & on(1) & on(2);
  }
};

// A ray, or the path of a box, prepared for Quads. It errs only toward a hit, and toward an early one.
class QuadBeam {
 public:
  QuadBeam(const Bounds& start, const Vec& direction) {
    const FloatBounds box(start);
    for (int i = 0; i < 3; i++) {
      backward_[i] = direction[i] < 0;
      lead_[i] = lanes(backward_[i] ? box.low[i] : box.high[i]);
      tail_[i] = lanes(backward_[i] ? box.high[i] : box.low[i]);
      inverse_[i] = lanes(static_cast<float>((backward_[i] ? -1 : 1) / std::max(std::abs(direction[i]), 1e-20)));
    }
  }

  // How far along it meets each box, or infinity.
  Floats operator()(const Quad& quad) const {
    Floats enter = lanes(0);
    Floats leave = lanes(3e38F);
    for (int i = 0; i < 3; i++) {
      enter = greater(enter, ((backward_[i] ? quad.high : quad.low)[i] - lead_[i]) * inverse_[i]);
      leave = lesser(leave, ((backward_[i] ? quad.low : quad.high)[i] - tail_[i]) * inverse_[i]);
    }
    enter *= 1 - 1e-6F;
    return enter <= leave ? enter : lanes(INFINITY);
  }

 private:
  Floats lead_[3]{}, tail_[3]{}, inverse_[3]{};
  bool backward_[3]{};
};

// No more than the distance from a point to each box.
inline Floats distances(const Quad& quad, const FloatBounds& point) {
  Floats sum = lanes(0);
  for (int i = 0; i < 3; i++) {
    const Floats outside = greater(greater(quad.low[i] - point.high[i], point.low[i] - quad.high[i]), lanes(0));
    sum += outside * outside;
  }
  for (int lane = 0; lane < Quad::kLanes; lane++) sum[lane] = std::sqrt(sum[lane]);
  return sum * (1 - 1e-6F);
}

}  // namespace hoverkit::bullet

#endif
