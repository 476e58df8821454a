// A shape of any kind, as convex pieces.
#ifndef HOVERKIT_JOLT_SHAPE_H
#define HOVERKIT_JOLT_SHAPE_H

#include "sheet.h"
#include "tree.h"

namespace hoverkit::jolt {

// Immutable, and shared between worlds.
class Shape {
 public:
  explicit Shape(const hk_shape_def& def) : kind_(def.kind), bounds_{def.min, def.max} {
    if (is_sheet()) {
      sheet_ = Sheet(def);
    } else if (kind_ == HK_COMPOUND) {
      for (const hk_child* child = def.children; child != def.children + def.child_count; child++) {
        children_.push_back({&reinterpret_cast<const Shape*>(child->shape)->convex_, Pose::of(child->pose)});
        thickness_ = std::min(thickness_, children_.back().convex->thickness);
      }
    } else {
      convex_ = Convex(def);
      bounds_ = convex_.box;
      thickness_ = convex_.thickness;
      if (kind_ == HK_PLANE) {
        const Vec along = perpendicular(def.normal);
        children_.push_back({&convex_, {{along, def.normal, cross(along, def.normal)}, {}}});
      }
      return;
    }
    tree_ = Tree(is_sheet() ? sheet_.item_count() : int32_t(children_.size()),
                 [this](int32_t item) { return bounds_of(item); });
  }
  Shape(const Shape&) = delete;
  Shape& operator=(const Shape&) = delete;

  uint32_t kind() const { return kind_; }
  bool is_sheet() const { return kind_ == HK_MESH || kind_ == HK_HEIGHTFIELD; }
  // Whether it is a convex shape of finite size, or a compound of them.
  bool is_solid() const { return !is_sheet() && kind_ != HK_PLANE; }
  bool rolls() const { return kind_ == HK_SPHERE || kind_ == HK_CAPSULE || kind_ == HK_CYLINDER; }
  const Bounds& bounds() const { return bounds_; }
  double thickness() const { return thickness_; }
  const Sheet& sheet() const { return sheet_; }
  // Empty for a shape of one piece, whose only item is 0.
  const Tree& tree() const { return tree_; }

  // Turning about a point moves no part of the surface farther than this a radian.
  double reach(const Vec& pivot) const {
    if (kind_ == HK_SPHERE) return length(pivot);
    return length(most(absolute(bounds_.low - pivot), absolute(bounds_.high - pivot)));
  }

  template <class Visit>
  void each_piece_of(int32_t item, Visit visit) const {
    if (is_sheet()) {
      sheet_.each_piece_of(item, visit);
    } else if (children_.empty()) {
      visit(Piece{&convex_, nullptr, nullptr, 0});
    } else {
      visit(Piece{children_[item].convex, nullptr, &children_[item].pose, item});
    }
  }

  // Visits at least the pieces that reach into a box.
  template <class Visit>
  void each_piece_in(const Bounds& box, Visit visit) const {
    if (tree_.empty()) {
      each_piece_of(0, visit);
    } else {
      tree_.each_in(narrow(box), [&](int32_t item) { each_piece_of(item, visit); });
    }
  }

  template <class Visit>
  void each_solid_piece(Visit visit) const {
    for (size_t i = 0; i < std::max<size_t>(children_.size(), 1); i++) {
      visit(children_.empty() ? Piece{&convex_, nullptr, nullptr, 0}
                              : Piece{children_[i].convex, nullptr, &children_[i].pose, int32_t(i)});
    }
  }

 private:
  struct Child {
    const Convex* convex;
    Pose pose;
  };

  Bounds bounds_of(int32_t item) const {
    if (!is_sheet()) return children_[item].convex->box.placed(children_[item].pose);
    Bounds box;
    sheet_.each_piece_of(item, [&](const Piece& piece) {
      for (const Vec& corner : *piece.triangle) box = box.with(Bounds::at(corner));
    });
    return box;
  }

  uint32_t kind_;
  Bounds bounds_;
  double thickness_ = kHuge;
  Tree tree_;
  Sheet sheet_;
  std::vector<Child> children_;
  Convex convex_;
};

}  // namespace hoverkit::jolt

#endif
