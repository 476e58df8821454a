// Bullet's vectors under short names, and their crossings to the C records.
#ifndef HOVERKIT_BULLET_ALGEBRA_H
#define HOVERKIT_BULLET_ALGEBRA_H

#include <LinearMath/btScalar.h>

// On Linux Bullet's "force inline" is only a hint, which the compiler stops taking in a large unit.
#pragma push_macro("SIMD_FORCE_INLINE")
#undef SIMD_FORCE_INLINE
#define SIMD_FORCE_INLINE inline __attribute__((always_inline))
#include <LinearMath/btTransform.h>
#pragma pop_macro("SIMD_FORCE_INLINE")

#include <algorithm>
#include <cmath>

#include "../records.h"

namespace hoverkit::bullet {

using Vec = btVector3;
using Quat = btQuaternion;
using Matrix = btMatrix3x3;
using Transform = btTransform;

static_assert(sizeof(btScalar) == sizeof(double), "Hoverkit needs Bullet in double precision");

// Beyond any distance, speed or impulse, yet safe to square.
constexpr double kHuge = 1e100;

inline Vec zero() { return {0, 0, 0}; }
inline Vec splat(double value) { return {value, value, value}; }
inline Transform identity() { return Transform(Matrix(1, 0, 0, 0, 1, 0, 0, 0, 1), zero()); }
inline double square(double value) { return value * value; }
inline double sign(double value) { return value < 0 ? -1 : 1; }

// Unlike std::min and std::max, which return references, these compile without a branch.
template <class Number>
Number lesser(Number a, Number b) {
  return a < b ? a : b;
}
template <class Number>
Number greater(Number a, Number b) {
  return a > b ? a : b;
}
inline double greatest(const Vec& v) { return greater(v.x(), greater(v.y(), v.z())); }

inline Vec vec(const hk_vec3& v) { return {v.x, v.y, v.z}; }
inline Quat quat(const hk_quat& q) { return {q.x, q.y, q.z, q.w}; }
inline hk_vec3 record(const Vec& v) { return {v.x(), v.y(), v.z()}; }
inline hk_quat record(const Quat& q) { return {q.w(), q.x(), q.y(), q.z()}; }
inline Transform transform(const hk_pose& pose) { return Transform(quat(pose.rotation), vec(pose.position)); }

// False for NaN too.
inline bool in_range(double value) { return std::abs(value) < kHuge; }
inline bool in_range(const Vec& v) { return v.length2() < kHuge; }

inline Vec unit_or(const Vec& v, const Vec& fallback) {
  const double length2 = v.length2();
  return length2 > 1e-30 ? v / std::sqrt(length2) : fallback;
}

// The rotation about a vector by its length.
inline Quat rotation_by(const Vec& turn) {
  const double angle = turn.length();
  const double scale = angle > 1e-8 ? std::sin(angle / 2) / angle : 0.5;
  return {turn.x() * scale, turn.y() * scale, turn.z() * scale, std::cos(angle / 2)};
}

inline void prefetch_range(const void* start, size_t size) {
  constexpr size_t kCacheLine = 64;
  const char* first = static_cast<const char*>(start);
  for (size_t at = 0; at < size; at += kCacheLine) __builtin_prefetch(first + at);
  if (size > 0) __builtin_prefetch(first + size - 1);
  __asm__ volatile("");  // or GCC deletes a function that does nothing but prefetch
}

// An axis-aligned box.
struct Bounds {
  Vec low = splat(kHuge);
  Vec high = splat(-kHuge);

  static Bounds around(const Vec& center, const Vec& half) { return {center - half, center + half}; }
  static Bounds at(const Vec& point) { return {point, point}; }

  Vec center() const { return (low + high) * 0.5; }
  Vec half() const { return (high - low) * 0.5; }

  void add(const Bounds& other) {
    low = {lesser(low.x(), other.low.x()), lesser(low.y(), other.low.y()), lesser(low.z(), other.low.z())};
    high = {greater(high.x(), other.high.x()), greater(high.y(), other.high.y()), greater(high.z(), other.high.z())};
  }
  Bounds padded(double pad) const { return {low - splat(pad), high + splat(pad)}; }
  Bounds swept(const Vec& shift) const {
    Bounds result{low + shift, high + shift};
    result.add(*this);
    return result;
  }
  [[gnu::always_inline]] Bounds placed(const Transform& pose) const {
    return around(pose(center()), pose.getBasis().absolute() * half());
  }
  // The inverse of placed.
  Bounds seen_from(const Transform& pose) const {
    return around(pose.invXform(center()), half() * pose.getBasis().absolute());
  }
  bool overlaps(const Bounds& other) const {
    const Vec ahead = other.low - high;
    const Vec behind = low - other.high;
    return greater(greatest(ahead), greatest(behind)) <= 0;
  }
  bool contains(const Bounds& other) const {
    return low.x() <= other.low.x() && low.y() <= other.low.y() && low.z() <= other.low.z() &&
           high.x() >= other.high.x() && high.y() >= other.high.y() && high.z() >= other.high.z();
  }
};

// A ray, or the path of a box with half sizes `half`, prepared for tests against many Bounds.
class Beam {
 public:
  Beam(const Vec& origin, const Vec& direction, const Vec& half)
      : ahead_(origin + half), behind_(origin - half), inverse_(zero()) {
    for (int i = 0; i < 3; i++) {
      inverse_[i] = std::abs(direction[i]) > 1e-30 ? 1 / direction[i] : 1e30;
    }
  }

  // How far along the beam first meets the box, or kHuge if it never does.
  double entry(const Bounds& box) const {
    const Vec to_low = (box.low - ahead_) * inverse_;
    const Vec to_high = (box.high - behind_) * inverse_;
    double enter = 0;
    double leave = kHuge;
    for (int i = 0; i < 3; i++) {
      enter = greater(enter, lesser(to_low[i], to_high[i]));
      leave = lesser(leave, greater(to_low[i], to_high[i]));
    }
    return enter <= leave ? enter : kHuge;
  }

 private:
  Vec ahead_, behind_, inverse_;
};

}  // namespace hoverkit::bullet

#endif
