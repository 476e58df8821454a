// Solves all of an island's locked joint rows at once, so that chains do not stretch.
#ifndef HOVERKIT_BULLET_LINKAGE_H
#define HOVERKIT_BULLET_LINKAGE_H

#include <BulletDynamics/ConstraintSolver/btSolverConstraint.h>

#include <vector>

#include "algebra.h"

namespace hoverkit::bullet {

// An LDL factorisation that stores each row from its first entry on. A chain's matrix is a narrow
// band, so the cost is linear. A web that would cost too much is left to the sweeps.
class Linkage {
 public:
  using SolverBodies = btAlignedObjectArray<btSolverBody>;

  // The first solver body is the immovable one.
  void factor(const btConstraintArray& rows, const SolverBodies& bodies) {
    if (!lay_out(rows, bodies.size())) {
      lines_.clear();
      return;
    }
    for (int i = 0; i < static_cast<int>(lines_.size()); i++) {
      Line& line = lines_[i];
      const btSolverConstraint& row = rows[line.row];
      for (int j = line.first; j < i; j++) {
        double sum = coupling(row, rows[lines_[j].row], bodies);
        for (int k = std::max(line.first, lines_[j].first); k < j; k++) sum -= at(i, k) * at(j, k);
        at(i, j) = sum;
      }
      const double own = 1 / row.m_jacDiagABInv;
      double pivot = own * (1 + kGive);
      for (int j = line.first; j < i; j++) {
        pivot -= square(at(i, j)) * lines_[j].inverse_pivot;
        at(i, j) *= lines_[j].inverse_pivot;
      }
      line.inverse_pivot = 1 / std::max(pivot, own * kGive);
    }
  }

  // Gives apply the impulse for each row that removes the shortfalls in speed of all the rows.
  template <class Shortfall, class Apply>
  void solve(Shortfall shortfall, Apply apply) {
    const int count = static_cast<int>(lines_.size());
    for (int i = 0; i < count; i++) {
      lines_[i].value = shortfall(lines_[i].row);
      for (int j = lines_[i].first; j < i; j++) lines_[i].value -= at(i, j) * lines_[j].value;
    }
    for (Line& line : lines_) line.value *= line.inverse_pivot;
    for (int i = count - 1; i >= 0; i--) {
      for (int j = lines_[i].first; j < i; j++) lines_[j].value -= at(i, j) * lines_[i].value;
      apply(lines_[i].row, lines_[i].value);
    }
  }

 private:
  static constexpr double kGive = 1e-6;  // lets rows repeat each other, as in a closed loop

  struct Line {
    int row, first;
    size_t start;
    double inverse_pivot, value;
  };

  bool lay_out(const btConstraintArray& rows, int body_count) {
    constexpr double kMaxWorkPerRow = 4000;
    lines_.clear();
    if (rows.size() == 0) return false;
    first_of_body_.assign(body_count, rows.size());
    size_t size = 0;
    double work = 0;
    for (int r = 0; r < rows.size(); r++) {
      if (rows[r].m_lowerLimit > -kHuge || rows[r].m_upperLimit < kHuge) continue;
      const int index = static_cast<int>(lines_.size());
      int first = index;
      for (const int body : {rows[r].m_solverBodyIdA, rows[r].m_solverBodyIdB}) {
        if (body != 0) first = std::min(first, first_of_body_[body] = std::min(first_of_body_[body], index));
      }
      lines_.push_back({r, first, size, 0, 0});
      size += index - first;
      work += square(index - first);
    }
    if (work > kMaxWorkPerRow * static_cast<double>(lines_.size())) return false;
    entries_.resize(size);
    return true;
  }

  double& at(int i, int j) { return entries_[lines_[i].start + (j - lines_[i].first)]; }

  static double coupling(const btSolverConstraint& p, const btSolverConstraint& q, const SolverBodies& bodies) {
    const auto through = [&](int body, const Vec& linear, const Vec& response) {
      const Vec velocity = linear * bodies[body].m_invMass;
      if (body == q.m_solverBodyIdA) return q.m_contactNormal1.dot(velocity) + q.m_relpos1CrossNormal.dot(response);
      if (body == q.m_solverBodyIdB) return q.m_contactNormal2.dot(velocity) + q.m_relpos2CrossNormal.dot(response);
      return 0.0;
    };
    return through(p.m_solverBodyIdA, p.m_contactNormal1, p.m_angularComponentA) +
           through(p.m_solverBodyIdB, p.m_contactNormal2, p.m_angularComponentB);
  }

  std::vector<Line> lines_;
  std::vector<double> entries_;
  std::vector<int> first_of_body_;
};

}  // namespace hoverkit::bullet

#endif
