// Speeds up the solver's sweeps by the nonsmooth nonlinear conjugate gradient method.
#ifndef HOVERKIT_BULLET_CONJUGATE_H
#define HOVERKIT_BULLET_CONJUGATE_H

#include <vector>

#include "algebra.h"

namespace hoverkit::bullet {

// After each sweep it carries every unknown on in the direction that the sweeps have been taking.
// Velocities are linear in the impulses, so they can be carried along in the same way.
class Conjugate {
 public:
  void clear() {
    impulses_.clear();
    vectors_.clear();
    last_size_ = 0;
  }

  // The weight turns the square of a change into energy. It is zero for a velocity.
  void track(double& value, double weight) { impulses_.push_back({&value, value, 0, weight}); }
  void track(Vec& value, double weight) { vectors_.push_back({&value, value, zero(), weight}); }

  void advance() {
    double size = 0;
    for (const auto& unknown : impulses_) size += square(*unknown.value - unknown.before) * unknown.weight;
    for (const auto& unknown : vectors_) size += unknown.value->distance2(unknown.before) * unknown.weight;
    const double carry = size < last_size_ ? size / last_size_ : 0;
    last_size_ = size;
    for (auto& unknown : impulses_) unknown.advance(carry);
    for (auto& unknown : vectors_) unknown.advance(carry);
  }

 private:
  template <class Value>
  struct Unknown {
    Value* value;
    Value before, direction;
    double weight;

    void advance(double carry) {
      const Value onward = direction * carry;
      direction = onward + (*value - before);
      before = *value += onward;
    }
  };

  std::vector<Unknown<double>> impulses_;
  std::vector<Unknown<Vec>> vectors_;
  double last_size_ = 0;
};

}  // namespace hoverkit::bullet

#endif
