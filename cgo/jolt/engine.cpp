//go:build jolt

// The back end is one translation unit, because Jolt's headers are slow to compile. It uses no
// instructions beyond the architecture's first, so nothing here can stop a program on an old processor.
#include "../boundary.h"
#include "entry.h"
#include "world.h"
//
#include <Jolt/Core/Factory.h>
#include <Jolt/RegisterTypes.h>

#ifndef _WIN32
#include <dlfcn.h>
#endif

// scripts/jolt-flags.sh defines HOVERKIT_JOLT_USE_X for each JPH_USE_X of the library's.
const char* hk_jolt_missing_instructions(void) {
#ifdef HOVERKIT_JOLT_USE_SSE4_2
  if (!__builtin_cpu_supports("sse4.2")) return "SSE 4.2";
#endif
#ifdef HOVERKIT_JOLT_USE_AVX
  if (!__builtin_cpu_supports("avx")) return "AVX";
#endif
#ifdef HOVERKIT_JOLT_USE_AVX2
  if (!__builtin_cpu_supports("avx2")) return "AVX2";
#endif
#ifdef HOVERKIT_JOLT_USE_TZCNT
  if (!__builtin_cpu_supports("bmi")) return "BMI";
#endif
#ifdef HOVERKIT_JOLT_USE_FMADD
  if (!__builtin_cpu_supports("fma")) return "FMA";
#endif
#ifdef HOVERKIT_JOLT_USE_AVX512
  if (!__builtin_cpu_supports("avx512vl")) return "AVX-512";
#endif
  return nullptr;
}

// A host program may have started Jolt already.
const hk_engine* hk_jolt_start(void) {
  if (!JPH::VerifyJoltVersionID()) return nullptr;
  if (JPH::Factory::sInstance == nullptr) {
    JPH::RegisterDefaultAllocator();
    JPH::Factory::sInstance = new JPH::Factory;
    JPH::RegisterTypes();
  }
  return hoverkit::Boundary<hoverkit::jolt::World, hoverkit::jolt::Shape>::table();
}

const char* hk_jolt_version(void) {
  static const std::string version = std::to_string(JPH_VERSION_MAJOR) + "." + std::to_string(JPH_VERSION_MINOR) + "." +
                                     std::to_string(JPH_VERSION_PATCH);
  return version.c_str();
}

const char* hk_jolt_library(void) {
#ifndef _WIN32
  Dl_info info{};
  const void* function = dlsym(RTLD_DEFAULT, "_ZN3JPH24RegisterDefaultAllocatorEv");
  if (function != nullptr && dladdr(function, &info) != 0) return info.dli_fname;
#endif
  return "";
}
