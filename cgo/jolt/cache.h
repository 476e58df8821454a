// Jolt's memory of contacts, as bytes.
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

}  // namespace hoverkit::jolt

#endif
