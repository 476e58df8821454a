// Jolt's memory of contacts: as bytes, and as the impulses of the last step.
#ifndef HOVERKIT_JOLT_CACHE_H
#define HOVERKIT_JOLT_CACHE_H

#include "system.h"
//
#include <Jolt/Physics/StateRecorder.h>

#include <cstring>

namespace hoverkit::jolt {

[[noreturn]] inline void refuse_snapshot() { throw std::invalid_argument("the saved state does not fit this world"); }

// Bytes, written at the end and read from the start.
class Tape final : public JPH::StateRecorder {
 public:
  const uint8_t* data() const { return bytes_.data(); }
  size_t size() const { return size_; }
  size_t position() const { return position_; }
  size_t left() const { return size_ - position_; }
  void seek(size_t position) { position_ = position; }
  void clear() { size_ = position_ = 0; }

  void skip(size_t count) {
    if (count > left()) refuse_snapshot();
    position_ += count;
  }

  template <class Value>
  void put(const Value& value) {
    WriteBytes(&value, sizeof value);
  }

  template <class Value>
  Value take() {
    Value value;
    ReadBytes(&value, sizeof value);
    return value;
  }

  void WriteBytes(const void* from, size_t count) override {
    if (count == 0) return;
    if (size_ + count > bytes_.size()) bytes_.resize(2 * (size_ + count));
    std::memcpy(bytes_.data() + size_, from, count);
    size_ += count;
  }

  // Jolt is built without exceptions, so it must be given only what has been checked.
  void ReadBytes(void* into, size_t count) override {
    skip(count);
    if (count > 0) std::memcpy(into, bytes_.data() + position_ - count, count);
  }

  bool IsEOF() const override { return false; }
  bool IsFailed() const override { return false; }

 private:
  std::vector<uint8_t> bytes_;
  size_t size_ = 0, position_ = 0;
};

static_assert(JPH_VERSION_MAJOR == 5 && JPH_VERSION_MINOR == 5,
              "Hoverkit needs Jolt 5.5: this file knows its contact cache");

constexpr JPH::EStateRecorderState kMemory = JPH::EStateRecorderState::Global | JPH::EStateRecorderState::Contacts;

// Walks what SaveState wrote, which RestoreState would trust, and says how much room it needs.
inline Capacity check_memory(Tape& tape) {
  constexpr size_t kVector = sizeof(JPH::Float3);
  if (tape.take<JPH::EStateRecorderState>() != kMemory) refuse_snapshot();
  tape.skip(sizeof(float) + kVector);  // the last step's length, and gravity
  Capacity need{0, tape.take<uint32_t>(), 0};
  for (size_t pair = 0; pair < need.pairs; pair++) {
    tape.skip(sizeof(JPH::BodyPair) + 2 * kVector);
    for (auto patches = tape.take<uint32_t>(); patches > 0; patches--, need.patches++) {
      tape.skip(sizeof(JPH::SubShapeIDPair));
      const auto points = tape.take<uint16_t>();
      if (points == 0 || points > JPH::ContactConstraintManager::MaxContactPoints) refuse_snapshot();
      tape.skip(kVector + points * (2 * kVector + 3 * sizeof(float)));
    }
  }
  if (tape.take<uint32_t>() != 0) refuse_snapshot();  // contacts from linear casts, which are never on
  return need;
}

// Jolt tells no one what impulse a contact took, except by saving its whole state. The language
// lets an explicit instantiation name a private member, which is a far cheaper way to the same numbers.
inline auto& last_contacts(const JPH::PhysicsSystem& physics);
template <auto Manager, auto Caches, auto Writing>
struct Opening {
  friend auto& last_contacts(const JPH::PhysicsSystem& physics) {
    return (physics.*Manager.*Caches)[physics.*Manager.*Writing ^ 1];
  }
};
template struct Opening<&JPH::PhysicsSystem::mContactManager, &JPH::ContactConstraintManager::mCache,
                        &JPH::ContactConstraintManager::mCacheWriteIdx>;

// The impulse along a patch's normal. Unless it is kept, the next step does not start from it.
inline double take_impulse(const JPH::PhysicsSystem& physics, const JPH::SubShapeIDPair& key, bool keep) {
  const auto* entry = last_contacts(physics).Find(key, key.GetHash());
  if (entry == nullptr) return 0;
  const auto* points = entry->GetValue().mContactPoints;
  double total = 0;
  for (int i = 0; i < entry->GetValue().mNumContactPoints; i++) {
    auto& point = const_cast<std::decay_t<decltype(*points)>&>(points[i]);
    total += point.mNonPenetrationLambda;
    if (keep) continue;
    point.mNonPenetrationLambda = 0;
    point.mFrictionLambda = decltype(point.mFrictionLambda)::sZero();
  }
  return total;
}

}  // namespace hoverkit::jolt

#endif
