// The signed distance between two convex pieces.
#ifndef HOVERKIT_BULLET_SEPARATION_H
#define HOVERKIT_BULLET_SEPARATION_H

#include <BulletCollision/CollisionShapes/btTriangleShape.h>

#include "nearest.h"

namespace hoverkit::bullet {

// Throughout, piece a stands at a pose in the frame of piece b, and results are in that frame.
struct Gap {
  Vec normal = {0, 1, 0};    // from b toward a
  double distance = -kHuge;  // along the normal; negative in overlap
};

inline Gap gap_along(const Convex& a, const Transform& pose, const Convex& b, const Vec& normal) {
  return {normal, normal.dot(pose.getOrigin()) - a.extent(-normal * pose.getBasis()) - b.extent(normal)};
}

// A later axis must be clearly better, so that rounding never displaces a face's exact normal.
inline bool improve(Gap& best, const Gap& candidate) {
  constexpr double kClearly = 1e-6;
  const bool better = candidate.distance > best.distance + kClearly;
  if (better) best = candidate;
  return better;
}

// The separating-axis test of a box against a box or a triangle. Apart, it can fall short of the
// true distance, which is safe. Bullet's box-box detector is silent until the boxes overlap, which
// is too late for a sweep.
inline Gap box_separation(const Convex& a, const Transform& pose, const Convex& b, double enough) {
  const bool is_box = b.kind == Convex::Kind::kBox;
  const Matrix axes = pose.getBasis().transpose();
  Gap best;
  const auto test = [&](const Vec& axis, double length2) {
    const double center = axis.dot(pose.getOrigin());
    const double half = (axes * axis).absolute().dot(a.half);
    double high = axis.absolute().dot(b.half);
    double low = -high;
    if (!is_box) {
      const Vec along = axis.dot3((*b.triangle)[0], (*b.triangle)[1], (*b.triangle)[2]);
      low = std::min({along.x(), along.y(), along.z()});
      high = std::max({along.x(), along.y(), along.z()});
    }
    const double above = center - half - high;
    const double below = low - center - half;
    const double scale = 1 / std::sqrt(length2);
    improve(best, {axis * (above >= below ? scale : -scale), std::max(above, below) * scale});
  };

  Triangle edges = {Vec(1, 0, 0), Vec(0, 1, 0), Vec(0, 0, 1)};
  if (is_box) {
    for (const Vec& axis : edges) test(axis, 1);
  } else {
    test(b.normal, 1);
    for (size_t i = 0; i < 3; i++) edges[i] = (*b.triangle)[(i + 1) % 3] - (*b.triangle)[i];
  }
  for (int i = 0; i < 3 && best.distance <= enough; i++) test(axes[i], 1);
  for (int i = 0; i < 3 && best.distance <= enough; i++) {
    for (const Vec& edge : edges) {
      const Vec axis = axes[i].cross(edge);
      if (axis.length2() > 1e-12 * edge.length2()) test(axis, axis.length2());
    }
  }
  return best;
}

// Bullet's GJK and EPA on the cores of two pieces.
class Gjk {
 public:
  Gjk(const Convex& a, const Transform& pose, const Convex& b) : a_(&a), b_(&b), pose_(&pose) {
    if (b.triangle != nullptr) std::copy_n(b.triangle->data(), 3, &triangle_.m_vertices1[0]);
  }

  // Both give a Gap of -kHuge when they do not apply.
  Gap apart(const Vec& shift, const Vec& guess) {
    const Transform moved(pose_->getBasis(), pose_->getOrigin() + shift);
    if (!btGjkEpaSolver2::Distance(base(), identity(), a_->bullet, moved, -guess, found_)) return {};
    found_.witnesses[1] -= shift;
    return along(-found_.normal);
  }
  Gap overlapping(const Vec& guess) {
    if (!btGjkEpaSolver2::Penetration(base(), identity(), a_->bullet, *pose_, guess, found_, false)) {
      return {};
    }
    return along(-found_.normal);
  }

  // GJK has no direction at zero distance, so this lifts the cores just clear along a known axis.
  Gap lifted(const Gap& gap) {
    constexpr double kClearance = 1e-4;
    const double cores = gap.distance + a_->radius + b_->radius;
    return apart(gap.normal * std::max(0.0, kClearance - cores), gap.normal);
  }

  // The point of a's core that the last successful call found nearest to b.
  const Vec& witness() const { return found_.witnesses[1]; }

 private:
  const btConvexShape* base() const { return b_->bullet != nullptr ? b_->bullet : &triangle_; }
  Gap along(const Vec& normal) const {
    return normal.length2() > 0.5 ? gap_along(*a_, *pose_, *b_, normal.normalized()) : Gap{};
  }

  const Convex* a_;
  const Convex* b_;
  const Transform* pose_;
  btTriangleShape triangle_;
  btGjkEpaSolver2::sResults found_{};
};

// The best of the axes that the pieces' own faces offer.
inline Gap face_separation(const Convex& a, const Transform& pose, const Convex& b, double enough) {
  constexpr size_t kMaxWork = 20000;
  Gap best;
  if (a.hull != nullptr && b.hull != nullptr && a.hull->faces.size() * b.hull->vertices.size() > kMaxWork) {
    return best;
  }
  b.each_face([&](const Vec& normal, double offset) {
    const double lowest = normal.dot(pose.getOrigin()) - a.extent(-normal * pose.getBasis());
    if (lowest - offset > best.distance) best = {normal, lowest - offset};
  });
  if (best.distance > enough) return best;
  a.each_face([&](const Vec& normal, double offset) {
    const Vec axis = -(pose.getBasis() * normal);
    improve(best, {axis, axis.dot(pose.getOrigin()) - offset - b.extent(axis)});
  });
  return best;
}

inline Gap general_separation(const Convex& a, const Transform& pose, const Convex& b, double enough) {
  constexpr double kDeep = 0.005;
  constexpr int kRefinements = 4;
  Gap best = face_separation(a, pose, b, enough);
  if (best.distance > enough || b.kind == Convex::Kind::kPlane) return best;
  improve(best, gap_along(a, pose, b, unit_or(pose.getOrigin(), {1, 0, 0})));

  const double cores_touch = -a.radius - b.radius;
  Gjk gjk(a, pose, b);
  improve(best, gjk.apart(zero(), best.normal));
  if (best.distance > cores_touch + 1e-5) return best;
  if (best.distance < cores_touch - kDeep) improve(best, gjk.overlapping(best.normal));
  for (int i = 0; i < kRefinements && improve(best, gjk.lifted(best)); i++) {
  }
  return best;
}

// The gap between a solid piece and any piece. The search may stop at any axis that shows more
// than `enough`.
inline Gap separation(const Convex& a, const Transform& pose, const Convex& b, double enough = kHuge) {
  using Kind = Convex::Kind;
  if (a.kind == Kind::kBox && (b.kind == Kind::kBox || b.kind == Kind::kTriangle)) {
    return box_separation(a, pose, b, enough);
  }
  Vec between = zero();
  if (a.kind == Kind::kSphere) {
    between = pose.getOrigin() - nearest_on_core(b, pose.getOrigin());
  } else if (b.kind == Kind::kSphere) {
    between = pose(nearest_on_core(a, pose.invXform(zero())));
  }
  const double cores = between.length();
  if (cores > 1e-9) return {between / cores, cores - a.radius - b.radius};
  return general_separation(a, pose, b, enough);
}

// The point of a's surface at which a gap is measured.
inline Vec witness(const Convex& a, const Transform& pose, const Convex& b, const Gap& gap) {
  if (b.kind == Convex::Kind::kSphere) return gap.normal * (b.radius + gap.distance);
  Vec core = pose(a.support(-gap.normal * pose.getBasis()));
  if (a.kind != Convex::Kind::kSphere && b.kind != Convex::Kind::kPlane) {
    Gjk gjk(a, pose, b);
    if (gjk.lifted(gap).distance > -kHuge) core = gjk.witness();
  }
  return core - gap.normal * a.radius;
}

}  // namespace hoverkit::bullet

#endif
