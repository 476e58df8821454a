// The triangles of a mesh or a heightfield. Jolt's own shapes for these round their vertices, have
// one side and let rays through their edges, so it is handed one exact triangle at a time.
#ifndef HOVERKIT_JOLT_SHEET_H
#define HOVERKIT_JOLT_SHEET_H

#include "convex.h"

namespace hoverkit::jolt {

// Its items are a mesh's triangles, or square blocks of a heightfield's cells.
class Sheet {
 public:
  Sheet() = default;

  explicit Sheet(const hk_shape_def& def) : columns_(def.columns - 1), rows_(def.rows - 1), corner_(def.min) {
    const size_t samples = size_t(def.columns) * size_t(def.rows);
    if (std::max(samples, def.triangle_count) > size_t{1} << 29U) {
      throw std::length_error("the shape has more than 2^29 triangles or heights");
    }
    if (def.kind == HK_HEIGHTFIELD) {
      heights_.assign(def.heights, def.heights + samples);
      cell_ = {(def.max.x - def.min.x) / columns_, 0, (def.max.z - def.min.z) / rows_};
      while (item_count() > kMaxBlocks) block_++;
      return;
    }
    vertices_.assign(def.vertices, def.vertices + def.vertex_count);
    indices_.assign(def.triangles, def.triangles + 3 * def.triangle_count);
    if (def.triangle_surfaces == nullptr) return;
    surface_indices_.assign(def.triangle_surfaces, def.triangle_surfaces + def.triangle_count);
    surfaces_.assign(def.surfaces, def.surfaces + def.surface_count);
  }

  int32_t item_count() const {
    return heights_.empty() ? int32_t(indices_.size() / 3) : across(columns_) * across(rows_);
  }

  template <class Visit>
  void each_piece_of(int32_t item, Visit visit) const {
    const auto offer = [&](const Triangle& triangle, int32_t part) { visit(Piece{nullptr, &triangle, nullptr, part}); };
    if (heights_.empty()) {
      const uint32_t* index = indices_.data() + size_t{3} * item;
      offer({vertices_[index[0]], vertices_[index[1]], vertices_[index[2]]}, item);
      return;
    }
    const int32_t top = item / across(columns_) * block_;
    const int32_t left = item % across(columns_) * block_;
    for (int32_t r = top; r < std::min(top + block_, rows_); r++) {
      for (int32_t c = left; c < std::min(left + block_, columns_); c++) {
        offer({point(c, r), point(c, r + 1), point(c + 1, r + 1)}, 2 * (r * columns_ + c));
        offer({point(c, r), point(c + 1, r + 1), point(c + 1, r)}, 2 * (r * columns_ + c) + 1);
      }
    }
  }

  bool has_surfaces() const { return !surface_indices_.empty(); }
  // Zero where the body's own applies.
  uint64_t surface(int32_t part) const { return has_surfaces() ? surfaces_[surface_indices_[part]] : 0; }

 private:
  static constexpr int32_t kMaxBlocks = 1 << 20;

  int32_t across(int32_t cells) const { return (cells + block_ - 1) / block_; }
  Vec point(int32_t c, int32_t r) const {
    return {corner_.x + c * cell_.x, heights_[r * (columns_ + 1) + c], corner_.z + r * cell_.z};
  }

  std::vector<Vec> vertices_;
  std::vector<uint32_t> indices_;
  std::vector<uint16_t> surface_indices_;
  std::vector<uint64_t> surfaces_;
  std::vector<double> heights_;
  int32_t columns_ = 0, rows_ = 0, block_ = 1;  // in cells
  Vec corner_{}, cell_{};
};

}  // namespace hoverkit::jolt

#endif
