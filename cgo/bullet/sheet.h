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
    facets_.reserve(def.triangle_count);
    for (size_t i = 0; i < def.triangle_count; i++) {
      const uint32_t* at = def.triangles + 3 * i;
      facets_.push_back({def.vertices[at[0]], def.vertices[at[1]], def.vertices[at[2]], static_cast<int32_t>(i)});
    }
    if (def.triangle_surfaces != nullptr) {
      surface_of_.assign(def.triangle_surfaces, def.triangle_surfaces + def.triangle_count);
      surfaces_.assign(def.surfaces, def.surfaces + def.surface_count);
    }
  }

  // Stores a mesh's triangles in the order of its tree, so that neighbours share cache lines.
  void follow(Bvh& tree) {
    if (facets_.empty()) return;
    std::vector<Facet> ordered;
    ordered.reserve(facets_.size());
    tree.renumber([&](int32_t item) {
      ordered.push_back(facets_[item]);
      return static_cast<int32_t>(ordered.size() - 1);
    });
    facets_.swap(ordered);
  }

  size_t triangle_count() const { return heights_.empty() ? facets_.size() : size_t{2} * (columns_ - 1) * (rows_ - 1); }
  int32_t item_count() const {
    if (heights_.empty()) return static_cast<int32_t>(facets_.size());
    return blocks(columns_) * blocks(rows_);
  }

  // Visits the three corners and the part number of each triangle of an item.
  template <class Visit>
  void each_corners(int32_t item, Visit visit) const {
    if (heights_.empty()) {
      const Facet& facet = facets_[item];
      visit(facet.a, facet.b, facet.c, facet.part);
      return;
    }
    const int32_t first_row = item / blocks(columns_) * block_;
    const int32_t first_column = item % blocks(columns_) * block_;
    for (int32_t r = first_row; r < std::min(first_row + block_, rows_ - 1); r++) {
      for (int32_t c = first_column; c < std::min(first_column + block_, columns_ - 1); c++) {
        const hk_vec3 corners[] = {sample(c, r + 1), sample(c + 1, r + 1), sample(c + 1, r)};
        for (int32_t half = 0; half < 2; half++) {
          visit(sample(c, r), corners[half], corners[half + 1], 2 * (r * (columns_ - 1) + c) + half);
        }
      }
    }
  }

  template <class Visit>
  void each_triangle(int32_t item, Visit visit) const {
    each_corners(item, [&](const hk_vec3& a, const hk_vec3& b, const hk_vec3& c, int32_t part) {
      visit(Triangle{vec(a), vec(b), vec(c)}, part);
    });
  }

  void prefetch(int32_t item) const {
    if (!facets_.empty()) prefetch_range(&facets_[item], sizeof(Facet));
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
  static constexpr int32_t kMaxBlocks = 1 << 20;  // holds a heightfield's tree to about 40 MiB

  struct Facet {
    hk_vec3 a, b, c;
    int32_t part;
  };

  int32_t blocks(int32_t samples) const { return (samples - 2) / block_ + 1; }
  hk_vec3 sample(int32_t column, int32_t row) const {
    return {corner_.x() + column * cell_.x(), heights_[row * columns_ + column], corner_.z() + row * cell_.z()};
  }

  std::vector<Facet> facets_;
  std::vector<uint16_t> surface_of_;
  std::vector<uint64_t> surfaces_;

  std::vector<double> heights_;
  int32_t columns_ = 0, rows_ = 0, block_ = 1;
  Vec corner_ = zero(), cell_ = zero();
};

}  // namespace hoverkit::bullet

#endif
