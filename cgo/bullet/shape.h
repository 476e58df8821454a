// The engine's form of a shape: one convex piece, or a tree of children or triangles.
#ifndef HOVERKIT_BULLET_SHAPE_H
#define HOVERKIT_BULLET_SHAPE_H

#include <BulletCollision/CollisionShapes/btBoxShape.h>
#include <BulletCollision/CollisionShapes/btCapsuleShape.h>
#include <BulletCollision/CollisionShapes/btConvexHullShape.h>
#include <BulletCollision/CollisionShapes/btCylinderShape.h>
#include <BulletCollision/CollisionShapes/btSphereShape.h>

#include <memory>

#include "sheet.h"

namespace hoverkit::bullet {

// One convex piece of a shape, valid during the visit that yields it.
struct Piece {
  const Convex* convex;
  const Transform* pose;  // in the shape's frame; null for none
  int32_t part;

  // The piece's pose, given the shape's.
  Transform placed(const Transform& shape) const { return pose != nullptr ? shape * *pose : shape; }
  // A pose in the shape's frame, taken into the piece's.
  Transform localize(const Transform& other) const { return pose != nullptr ? pose->inverseTimes(other) : other; }
};

class Shape {
 public:
  struct Child {
    const Shape* shape;
    Transform pose;
  };

  explicit Shape(const hk_shape_def& def) : kind_(def.kind), bounds_{vec(def.min), vec(def.max)} {
    if (is_sheet()) {
      sheet_ = Sheet(def);
      tree_ = Bvh(sheet_.item_count(), [this](int32_t item) { return sheet_.bounds(item); });
      sheet_.follow(tree_);
    } else if (kind_ == HK_COMPOUND) {
      build_compound(def);
    } else if (kind_ == HK_PLANE) {
      convex_.kind = Convex::Kind::kPlane;
      convex_.normal = vec(def.normal);
    } else {
      build_convex(def);
    }
  }
  Shape(const Shape&) = delete;
  Shape& operator=(const Shape&) = delete;
  Shape(Shape&&) = delete;
  Shape& operator=(Shape&&) = delete;
  ~Shape() = default;

  uint32_t kind() const { return kind_; }
  bool is_plane() const { return kind_ == HK_PLANE; }
  bool is_sheet() const { return kind_ == HK_MESH || kind_ == HK_HEIGHTFIELD; }
  bool is_solid() const { return !is_plane() && !is_sheet(); }  // what a dynamic body may be
  bool has_tree() const { return is_sheet() || kind_ == HK_COMPOUND; }

  const Bounds& bounds() const { return bounds_; }  // meaningless for a plane
  const Convex& convex() const { return convex_; }
  const Sheet& sheet() const { return sheet_; }
  const Bvh& tree() const { return tree_; }
  const std::vector<Child>& children() const { return children_; }
  // The radius of a ball that fits in the thinnest piece of a solid.
  double thickness() const { return thickness_; }

  bool has_part(int32_t part) const {
    const size_t count = is_sheet() ? sheet_.triangle_count() : children_.size();
    return part == 0 || (part > 0 && static_cast<size_t>(part) < count);
  }

  // How far from a pivot lies any point that turning about it can move.
  double reach(const Vec& pivot) const {
    if (kind_ == HK_SPHERE) return pivot.length();
    return is_plane() ? 0 : ((bounds_.center() - pivot).absolute() + bounds_.half()).length();
  }

  // Visits the pieces of one item of the tree.
  template <class Visit>
  void each_piece_of(int32_t item, Visit visit) const {
    if (kind_ == HK_COMPOUND) {
      visit(Piece{&children_[item].shape->convex_, &children_[item].pose, item});
      return;
    }
    sheet_.each_triangle(item, [&](const Triangle& corners, int32_t part) {
      const Convex triangle = Convex::of(corners);
      visit(Piece{&triangle, nullptr, part});
    });
  }

  // Visits the pieces that may reach into a box in the shape's frame.
  template <class Visit>
  void each_piece_in(const Bounds& box, Visit visit) const {
    if (!has_tree()) {
      visit(Piece{&convex_, nullptr, 0});
      return;
    }
    tree_.each_in(FloatBounds(box), [&](const Quad& node, int lane) {
      each_piece_of(node.items[lane], visit);
      return true;
    });
  }

  // As Bvh::each_nearest, for pieces.
  template <class Distances, class Visit>
  void each_piece_nearest(const Distances& distances, const double& limit, Visit visit) const {
    if (!has_tree()) {
      visit(Piece{&convex_, nullptr, 0});
      return;
    }
    tree_.each_nearest(distances, limit, [&](int32_t item) { each_piece_of(item, visit); });
  }

  // Visits every piece of a solid, with its bounds in its own frame.
  template <class Visit>
  void each_solid_piece(Visit visit) const {
    const size_t count = std::max<size_t>(children_.size(), 1);
    for (size_t i = 0; i < count; i++) {
      const Shape& shape = children_.empty() ? *this : *children_[i].shape;
      const Transform* pose = children_.empty() ? nullptr : &children_[i].pose;
      visit(Piece{&shape.convex_, pose, static_cast<int32_t>(i)}, shape.bounds_);
    }
  }

 private:
  void build_convex(const hk_shape_def& def) {
    const Vec half = bounds_.half();
    convex_.half = half;
    thickness_ = half[half.minAxis()];
    if (kind_ == HK_BOX) {
      bullet_ = std::make_unique<btBoxShape>(half);
    } else if (kind_ == HK_CYLINDER) {
      convex_.kind = Convex::Kind::kCylinder;
      bullet_ = std::make_unique<btCylinderShape>(half);
    } else if (kind_ == HK_HULL) {
      build_hull(def);
    } else if (kind_ == HK_CAPSULE && half.y() > half.x()) {
      convex_.kind = Convex::Kind::kCapsule;
      convex_.radius = half.x();
      convex_.half = {0, half.y() - half.x(), 0};
      bullet_ = std::make_unique<btCapsuleShape>(half.x(), 2 * convex_.half.y());
    } else {
      convex_.kind = Convex::Kind::kSphere;
      convex_.radius = half.x();
      convex_.half = zero();
      bullet_ = std::make_unique<btSphereShape>(half.x());
    }
    bullet_->setMargin(0);
    convex_.bullet = bullet_.get();
  }

  void build_hull(const hk_shape_def& def) {
    auto points = std::make_unique<btConvexHullShape>();
    Vec middle = zero();
    for (size_t i = 0; i < def.vertex_count; i++) {
      hull_.vertices.push_back(vec(def.vertices[i]));
      points->addPoint(hull_.vertices.back(), false);
      middle += hull_.vertices.back() / static_cast<double>(def.vertex_count);
    }
    for (size_t i = 0; i < def.face_count; i++) {
      Hull::Face face{zero(), 0, hull_.corners.size(), def.face_sizes[i]};
      const uint32_t* corners = def.face_corners + face.first;
      hull_.corners.insert(hull_.corners.end(), corners, corners + face.count);
      const Vec& start = hull_.vertices[corners[0]];
      for (size_t k = 2; k < face.count; k++) {
        face.normal += (hull_.vertices[corners[k - 1]] - start).cross(hull_.vertices[corners[k]] - start);
      }
      face.normal = unit_or(face.normal, (start - middle).normalized());
      face.offset = face.normal.dot(start);
      thickness_ = std::min(thickness_, face.offset - face.normal.dot(middle));
      hull_.faces.push_back(face);
    }
    convex_.kind = Convex::Kind::kHull;
    convex_.hull = &hull_;
    bullet_ = std::move(points);
  }

  void build_compound(const hk_shape_def& def) {
    for (size_t i = 0; i < def.child_count; i++) {
      const auto* shape = reinterpret_cast<const Shape*>(def.children[i].shape);
      children_.push_back({shape, transform(def.children[i].pose)});
      thickness_ = std::min(thickness_, shape->thickness_);
    }
    tree_ = Bvh(static_cast<int32_t>(children_.size()),
                [this](int32_t i) { return children_[i].shape->bounds_.placed(children_[i].pose); });
  }

  uint32_t kind_;
  double thickness_ = kHuge;
  Bounds bounds_;
  Convex convex_;
  Bvh tree_;
  Sheet sheet_;
  Hull hull_;
  std::vector<Child> children_;
  std::unique_ptr<btConvexShape> bullet_;
};

}  // namespace hoverkit::bullet

#endif
