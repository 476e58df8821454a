// Worlds on many threads at once, on the engine that the argument names.
#include <atomic>
#include <string>
#include <thread>
#include <vector>

#include "check.h"

namespace {

constexpr int kThreads = 6;

template <class Work>
void onThreads(Work work) {
  std::vector<std::thread> threads;
  threads.reserve(kThreads);
  for (int i = 0; i < kThreads; i++) threads.emplace_back(work, i);
  for (std::thread& thread : threads) thread.join();
}

uint64_t simulate(const char* engine, hoverkit_shape crate, int variant) {
  const hoverkit_world world = new_world(engine);
  add_ground(world);
  for (int i = 0; i < 10; i++) {
    const hoverkit_body_def def = body_def(crate, 5, vec(0.1 * i, 0.5 + 1.1 * i, -8));
    OK(hoverkit_body_add(world, &def, nullptr));
  }
  steer(world, add_craft(world), 1, 0.02 * variant);
  step(world, 240);
  const uint64_t hash = hash_of(world);
  OK(hoverkit_world_destroy(world));
  return hash;
}

void worldsDoNotDisturbEachOther(const char* engine) {
  const hoverkit_shape crate = box(1, 1, 1);
  uint64_t together[kThreads];
  onThreads([&](int i) { together[i] = simulate(engine, crate, i); });
  for (int i = 0; i < kThreads; i++) CHECK(together[i] == simulate(engine, crate, i));
  CHECK(together[0] != together[1]);
}

void eachThreadHasItsOwnMessage() {
  onThreads([](int i) {
    const std::string preset = "preset " + std::to_string(i);
    hoverkit_settings settings;
    for (int n = 0; n < 1000; n++)
      FAILS(hoverkit_settings_create(preset.c_str(), &settings), HOVERKIT_ERROR_INVALID, preset.c_str());
  });
  CHECK(*hoverkit_last_error() == '\0');
}

void callsOnOneWorldTakeTurns(const char* engine) {
  const hoverkit_world world = new_world(engine);
  add_craft(world);
  onThreads([&](int) { step(world, 100); });
  hoverkit_clock clock = HOVERKIT_INIT(hoverkit_clock);
  OK(hoverkit_world_get_clock(world, &clock));
  CHECK(clock.tick == int64_t{100} * kThreads);

  std::atomic<int> destroyed{0};
  onThreads([&](int i) {
    for (int n = 0; n < 50 * i; n++) {
      const hoverkit_status status = hoverkit_world_step(world);
      CHECK(status == HOVERKIT_OK || status == HOVERKIT_ERROR_HANDLE);
    }
    if (i > 0 && hoverkit_world_destroy(world) == HOVERKIT_OK) destroyed++;
  });
  CHECK(destroyed == 1);
}

}  // namespace

int main(int argc, char** argv) {
  CHECK(argc == 2);
  worldsDoNotDisturbEachOther(argv[1]);
  eachThreadHasItsOwnMessage();
  callsOnOneWorldTakeTurns(argv[1]);
}
