// Which Bullet the process has bound. Its two precisions share thousands of unversioned symbols,
// so in a host that links the other one, our calls reach it and go wrong in silence.
#include "bullet.h"

#ifdef __linux__
#include <dlfcn.h>

namespace {

// For each of Bullet's libraries, a function that both precisions have, and one whose name holds
// a double. They are found by name, because a function's address can be that of a stub.
struct Witness {
  const char* common;
  const char* ours;
};

constexpr Witness kDynamics = {"_ZN35btSequentialImpulseConstraintSolverC1Ev", "_ZN11btRigidBody10setDampingEdd"};
constexpr Witness kCollision = {"_ZN6btDbvtC1Ev", "_ZNK13btSphereShape21calculateLocalInertiaEdR9btVector3"};
constexpr Witness kMath = {"_Z22btAlignedAllocInternalmi", "_ZN20btConvexHullComputer7computeEPKvbiidd"};

Dl_info locate(const char* symbol) {
  Dl_info info{};
  const void* address = dlsym(RTLD_DEFAULT, symbol);
  if (address == nullptr || dladdr(address, &info) == 0) return {};
  return info;
}

}  // namespace

const char* hk_bullet_library(void) {
  const char* file = locate(kDynamics.ours).dli_fname;
  return file != nullptr ? file : "";
}

const char* hk_bullet_impostor(void) {
  const Witness witnesses[] = {kDynamics, kCollision, kMath};
  for (const Witness& witness : witnesses) {
    const Dl_info bound = locate(witness.common);
    if (bound.dli_fname != nullptr && bound.dli_fbase != locate(witness.ours).dli_fbase) return bound.dli_fname;
  }
  return nullptr;
}

#else

// Elsewhere each import names the library that it comes from.
const char* hk_bullet_library(void) { return ""; }
const char* hk_bullet_impostor(void) { return nullptr; }

#endif
