"""Finds which dampings pass a scene's expectations, with ctypes alone.

python3 tune.py [path/to/libhoverkit.so]
"""

import ctypes
import sys
from collections.abc import Callable
from ctypes import byref, c_bool, c_char_p, c_double, c_size_t, c_uint64

SCENE = b"""
duration: 3
bodies: [{name: ground, shape: {plane: [0, 1, 0]}}]
crafts: [{name: bike, position: [0, 2.2, 0]}]
expect: [{value: bike.altitude, at: 3, near: 1.2, within: 0.005}]
"""

library = ctypes.CDLL(sys.argv[1] if len(sys.argv) > 1 else "libhoverkit.so.0")
library.hoverkit_version.restype = c_char_p
library.hoverkit_last_error.restype = c_char_p


class Handle(ctypes.Structure):
    _fields_ = [("id", c_uint64)]


class Result(ctypes.Structure):
    _fields_ = [
        ("size", c_size_t),
        ("done", c_bool),
        ("passed", c_bool),
        ("expectations", c_size_t),
        ("failures", c_size_t),
    ]


def call(name: str, *arguments: object) -> None:
    """Calls hoverkit_NAME, and raises its message if it fails."""
    function: Callable[..., int] = getattr(library, "hoverkit_" + name)
    if function(*arguments) != 0:
        raise RuntimeError(library.hoverkit_last_error().decode())


def settles(damping: float) -> bool:
    scene, world = Handle(), Handle()
    overrides = (c_char_p * 1)(f"crafts.bike.drive.damping={damping}".encode())
    call("scene_parse", b"drop.yaml", SCENE, overrides, c_size_t(1), byref(scene))
    call("scene_start", scene, None, byref(world))
    call("run_finish", world)

    result, altitude = Result(size=ctypes.sizeof(Result)), c_double()
    call("run_get_result", world, byref(result))
    call("run_get_channel", world, b"bike.altitude", byref(altitude))
    call("world_destroy", world)
    call("scene_destroy", scene)
    print(f"damping {damping}: {altitude.value:.3f} m, {'pass' if result.passed else 'fail'}")
    return bool(result.passed)


print("Hoverkit", library.hoverkit_version().decode())
passing = [damping for damping in (0.5, 2, 8, 200) if settles(damping)]
sys.exit(0 if 8 in passing and 200 not in passing else 1)
