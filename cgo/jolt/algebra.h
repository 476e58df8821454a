// Geometry in double precision, and its crossings to Jolt's single precision.
#ifndef HOVERKIT_JOLT_ALGEBRA_H
#define HOVERKIT_JOLT_ALGEBRA_H

// Jolt.h must come before any other header of Jolt's.
#include <Jolt/Jolt.h>
//
#include <Jolt/Geometry/AABox.h>

#include <algorithm>
#include <cmath>

#include "../records.h"

namespace hoverkit::jolt {

using Vec = hk_vec3;
using Quat = hk_quat;

// Beyond any distance that matters, yet safe to square in single precision.
constexpr double kHuge = 1e15;
constexpr Quat kNoTurn = {1, 0, 0, 0};

JPH_INLINE double square(double value) { return value * value; }
JPH_INLINE Vec splat(double value) { return {value, value, value}; }
JPH_INLINE Vec operator+(const Vec& a, const Vec& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
JPH_INLINE Vec operator-(const Vec& a, const Vec& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
JPH_INLINE Vec operator-(const Vec& v) { return {-v.x, -v.y, -v.z}; }
JPH_INLINE Vec operator*(const Vec& v, double scale) { return {v.x * scale, v.y * scale, v.z * scale}; }
JPH_INLINE Vec operator*(const Vec& a, const Vec& b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
JPH_INLINE void operator+=(Vec& a, const Vec& b) { a = a + b; }
JPH_INLINE double dot(const Vec& a, const Vec& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
JPH_INLINE Vec cross(const Vec& a, const Vec& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
JPH_INLINE double length2(const Vec& v) { return dot(v, v); }
JPH_INLINE double length(const Vec& v) { return std::sqrt(dot(v, v)); }
JPH_INLINE bool is_zero(const Vec& v) { return v.x == 0 && v.y == 0 && v.z == 0; }
JPH_INLINE Vec least(const Vec& a, const Vec& b) {
  return {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)};
}
JPH_INLINE Vec most(const Vec& a, const Vec& b) { return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)}; }
JPH_INLINE Vec absolute(const Vec& v) { return {std::abs(v.x), std::abs(v.y), std::abs(v.z)}; }
JPH_INLINE double largest(const Vec& v) { return std::max({v.x, v.y, v.z}); }
JPH_INLINE double smallest(const Vec& v) { return std::min({v.x, v.y, v.z}); }
JPH_INLINE Vec axis(int index) { return {index == 0 ? 1.0 : 0.0, index == 1 ? 1.0 : 0.0, index == 2 ? 1.0 : 0.0}; }
JPH_INLINE Vec unit_or(const Vec& v, const Vec& fallback) {
  return length2(v) > 1e-60 ? v * (1 / length(v)) : fallback;
}
JPH_INLINE Vec perpendicular(const Vec& unit) { return unit_or(cross(unit, axis(std::abs(unit.x) < 0.7 ? 0 : 1)), {}); }

JPH_INLINE Quat operator*(const Quat& a, const Quat& b) {
  return {a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z, a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
          a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x, a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w};
}
JPH_INLINE Quat inverse(const Quat& q) { return {q.w, -q.x, -q.y, -q.z}; }
JPH_INLINE Quat normalized(const Quat& q) {
  const double scale = 1 / std::sqrt(q.w * q.w + q.x * q.x + q.y * q.y + q.z * q.z);
  return {q.w * scale, q.x * scale, q.y * scale, q.z * scale};
}
// The rotation about a vector by its length.
JPH_INLINE Quat turn_by(const Vec& turn) {
  const double angle = length(turn);
  const Vec part = turn * (angle > 1e-8 ? std::sin(angle / 2) / angle : 0.5);
  return {std::cos(angle / 2), part.x, part.y, part.z};
}

// A rotation, as the images of the three axes.
struct Basis {
  Vec x = axis(0), y = axis(1), z = axis(2);

  static JPH_INLINE Basis of(const Quat& q) {
    const Vec v = {q.x, q.y, q.z};
    const Vec w = v * (2 * q.w);
    const double diagonal = 1 - 2 * length2(v);
    return {v * (2 * q.x) + Vec{diagonal, w.z, -w.y}, v * (2 * q.y) + Vec{-w.z, diagonal, w.x},
            v * (2 * q.z) + Vec{w.y, -w.x, diagonal}};
  }
  JPH_INLINE Vec operator*(const Vec& v) const { return x * v.x + y * v.y + z * v.z; }
  JPH_INLINE Basis operator*(const Basis& other) const { return {*this * other.x, *this * other.y, *this * other.z}; }
  JPH_INLINE Vec undo(const Vec& v) const { return {dot(x, v), dot(y, v), dot(z, v)}; }
  JPH_INLINE Basis undo(const Basis& other) const { return {undo(other.x), undo(other.y), undo(other.z)}; }
  JPH_INLINE Basis magnitudes() const { return {absolute(x), absolute(y), absolute(z)}; }
};

struct Pose {
  Basis basis;
  Vec origin{};

  static JPH_INLINE Pose of(const hk_pose& pose) { return {Basis::of(pose.rotation), pose.position}; }
  JPH_INLINE Vec operator*(const Vec& point) const { return basis * point + origin; }
  JPH_INLINE Pose operator*(const Pose& inner) const { return {basis * inner.basis, *this * inner.origin}; }
  JPH_INLINE Vec undo(const Vec& point) const { return basis.undo(point - origin); }
  JPH_INLINE Pose undo(const Pose& other) const { return {basis.undo(other.basis), undo(other.origin)}; }
};

struct Bounds {
  Vec low = splat(kHuge), high = splat(-kHuge);

  static JPH_INLINE Bounds at(const Vec& point) { return {point, point}; }
  static JPH_INLINE Bounds around(const Vec& middle, const Vec& half) { return {middle - half, middle + half}; }

  JPH_INLINE Vec middle() const { return (low + high) * 0.5; }
  JPH_INLINE Vec half() const { return (high - low) * 0.5; }
  JPH_INLINE Bounds with(const Bounds& other) const { return {least(low, other.low), most(high, other.high)}; }
  JPH_INLINE Bounds padded(double pad) const { return {low - splat(pad), high + splat(pad)}; }
  JPH_INLINE Bounds swept(const Vec& shift) const { return {low + least(shift, {}), high + most(shift, {})}; }
  JPH_INLINE Bounds placed(const Pose& pose) const { return around(pose * middle(), pose.basis.magnitudes() * half()); }
  JPH_INLINE Bounds seen_from(const Pose& pose) const {
    return around(pose.undo(middle()), pose.basis.magnitudes().undo(half()));
  }
  JPH_INLINE bool overlaps(const Bounds& other) const { return largest(most(other.low - high, low - other.high)) <= 0; }
  JPH_INLINE bool contains(const Bounds& other) const { return largest(most(low - other.low, other.high - high)) <= 0; }
};

JPH_INLINE JPH::Vec3 narrow(const Vec& v) { return {float(v.x), float(v.y), float(v.z)}; }
JPH_INLINE JPH::Quat narrow(const Quat& q) { return {float(q.x), float(q.y), float(q.z), float(q.w)}; }
JPH_INLINE Vec widen(JPH::Vec3Arg v) { return {v.GetX(), v.GetY(), v.GetZ()}; }
JPH_INLINE Quat widen(JPH::QuatArg q) { return {q.GetW(), q.GetX(), q.GetY(), q.GetZ()}; }

JPH_INLINE JPH::Mat44 narrow(const Basis& basis, const Vec& origin) {
  return {JPH::Vec4(narrow(basis.x), 0), JPH::Vec4(narrow(basis.y), 0), JPH::Vec4(narrow(basis.z), 0), narrow(origin)};
}

// Never smaller than the bounds given, whatever the rounding.
JPH_INLINE JPH::AABox narrow(const Bounds& box) {
  const JPH::Vec3 low = narrow(box.low);
  const JPH::Vec3 high = narrow(box.high);
  const JPH::Vec3 pad = JPH::Vec3::sReplicate(1e-5F);
  return {low - (low.Abs() * 4e-7F + pad), high + (high.Abs() * 4e-7F + pad)};
}

}  // namespace hoverkit::jolt

#endif
