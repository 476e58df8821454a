// The triangles of a mesh or a heightfield.
#ifndef HOVERKIT_BULLET_SHEET_H
#define HOVERKIT_BULLET_SHEET_H

#include <stdexcept>
#include <vector>

#include "../engine.h"
#include "bvh.h"
#include "convex.h"

namespace hoverkit::bullet {

// Its items, which a Bvh orders, are a mesh's triangles or square blocks of a heightfield's cells.
class Sheet {
 public:
  Sheet() = default;

  explicit Sheet(const hk_shape_def& def) {
    const size_t samples = static_cast<size_t>(def.columns) * static_cast<size_t>(def.rows);
    if (std::max(def.triangle_count, samples) > kMaxParts) {
      throw std::length_error("the shape has more than 2^29 triangles or heights");
    }
    if (def.kind == HK_HEIGHTFIELD) {
      heights_.assign(def.heights, def.heights + samples);
      columns_ = def.columns;
      rows_ = def.rows;
      corner_ = vec(def.min);
      cell_ = (vec(def.max) - corner_) / Vec(columns_ - 1, 1, rows_ - 1);
      while (item_count() > kMaxBlocks) block_++;
      return;
    }
    vertices_.assign(def.vertices, def.vertices + def.vertex_count);
    corners_.assign(def.triangles, def.triangles + 3 * def.triangle_count);
    if (def.triangle_surfaces != nullptr) {
      surface_of_.assign(def.triangle_surfaces, def.triangle_surfaces + def.triangle_count);
      surfaces_.assign(def.surfaces, def.surfaces + def.surface_count);
    }
  }

  size_t triangle_count() const {
    return heights_.empty() ? corners_.size() / 3 : size_t{2} * (columns_ - 1) * (rows_ - 1);
  }
  int32_t item_count() const {
    if (heights_.empty()) return static_cast<int32_t>(corners_.size() / 3);
    return blocks(columns_) * blocks(rows_);
  }

  // Visits the corners and the part number of each triangle of an item.
  template <class Visit>
  void each_triangle(int32_t item, Visit visit) const {
    if (heights_.empty()) {
      const uint32_t* at = &corners_[3 * static_cast<size_t>(item)];
      visit(Triangle{vec(vertices_[at[0]]), vec(vertices_[at[1]]), vec(vertices_[at[2]])}, item);
      return;
    }
    const int32_t first_row = item / blocks(columns_) * block_;
    const int32_t first_column = item % blocks(columns_) * block_;
    for (int32_t r = first_row; r < std::min(first_row + block_, rows_ - 1); r++) {
      for (int32_t c = first_column; c < std::min(first_column + block_, columns_ - 1); c++) {
        const int32_t part = 2 * (r * (columns_ - 1) + c);
        visit(Triangle{sample(c, r), sample(c, r + 1), sample(c + 1, r + 1)}, part);
        visit(Triangle{sample(c, r), sample(c + 1, r + 1), sample(c + 1, r)}, part + 1);
      }
    }
  }

  Bounds bounds(int32_t item) const {
    Bounds box;
    each_triangle(item, [&](const Triangle& corners, int32_t) {
      for (const Vec& corner : corners) box.add(Bounds::at(corner));
    });
    return box;
  }

  bool has_surfaces() const { return !surface_of_.empty(); }
  uint64_t surface(int32_t part, uint64_t fallback) const {
    const uint64_t own = has_surfaces() ? surfaces_[surface_of_[part]] : 0;
    return own != 0 ? own : fallback;
  }

 private:
  static constexpr size_t kMaxParts = size_t{1} << 29U;
  static constexpr int32_t kMaxBlocks = 1 << 20;  // holds a heightfield's tree to 64 MiB

  int32_t blocks(int32_t samples) const { return (samples - 2) / block_ + 1; }
  Vec sample(int32_t column, int32_t row) const {
    return {corner_.x() + column * cell_.x(), heights_[row * columns_ + column], corner_.z() + row * cell_.z()};
  }

  std::vector<hk_vec3> vertices_;
  std::vector<uint32_t> corners_;
  std::vector<uint16_t> surface_of_;
  std::vector<uint64_t> surfaces_;

  std::vector<double> heights_;
  int32_t columns_ = 0, rows_ = 0, block_ = 1;
  Vec corner_ = zero(), cell_ = zero();
};

}  // namespace hoverkit::bullet

#endif
