// Jolt's job system, with a pause in the middle of a step.
#ifndef HOVERKIT_JOLT_JOBS_H
#define HOVERKIT_JOLT_JOBS_H

#include "algebra.h"
//
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/JobSystemThreadPool.h>

#include <cstring>
#include <memory>

namespace hoverkit::jolt {

class Jobs final : public JPH::JobSystem {
 public:
  // The interlude runs alone with the contacts, after the last is made and before the first is solved.
  Jobs(int threads, JobFunction interlude) : interlude_(std::move(interlude)) {
    constexpr int kMaxThreads = 16;  // what System's spare room allows for
    constexpr unsigned kMaxJobs = 512;
    if (threads > 1) {
      inner_ = std::make_unique<JPH::JobSystemThreadPool>(kMaxJobs, 1, std::min(threads, kMaxThreads) - 1);
    } else {
      inner_ = std::make_unique<JPH::JobSystemSingleThreaded>(kMaxJobs);
    }
  }

  JPH::JobHandle CreateJob(const char* name, JPH::ColorArg color, const JobFunction& work, JPH::uint32 waits) override {
    if (std::strcmp(name, "FinalizeIslands") != 0) return inner_->CreateJob(name, color, work, waits);
    resume_ = work;
    const auto both = [this] {
      interlude_();
      resume_();
    };
    return inner_->CreateJob(name, color, both, waits);
  }

  int GetMaxConcurrency() const override { return inner_->GetMaxConcurrency(); }
  Barrier* CreateBarrier() override { return inner_->CreateBarrier(); }
  void DestroyBarrier(Barrier* barrier) override { inner_->DestroyBarrier(barrier); }
  void WaitForJobs(Barrier* barrier) override { inner_->WaitForJobs(barrier); }

 private:
  // A job turns to the system that made it, which is the inner one.
  void QueueJob(Job*) override {}
  void QueueJobs(Job**, JPH::uint) override {}
  void FreeJob(Job*) override {}

  JobFunction interlude_, resume_;
  std::unique_ptr<JPH::JobSystem> inner_;
};

}  // namespace hoverkit::jolt

#endif
