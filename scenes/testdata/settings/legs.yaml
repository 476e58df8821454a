description: Legs of 1 Hz, let go as they touch, sag by g / (2 pi)², which is 0.2485 m, from 1.3 m.
from: _ground.yaml
duration: 3
x-lander: &lander {mode: "off"}
x-gear: &gear {legs: auto, travel: 1, frequency: 1, progression: 0}
crafts:
  - {<<: *lander, name: free, position: [0, 1.3, 0], drive: {gear: {<<: *gear, bump_damping: 0}}}
  - {<<: *lander, name: damped, position: [10, 1.3, 0], drive: {gear: {<<: *gear, bump_damping: 1}}}
  - {<<: *lander, name: sticky, position: [20, 1.3, 0], drive: {gear: {<<: *gear, sticky: true, adhesion: 0.5}}}
  - {<<: *lander, name: sliding, position: [30, 1.0515, 0], velocity: [0, 0, -9], drive: {gear: {<<: *gear, friction: 0.3}}}
expect:
  - {value: free.y, take: min, near: 0.803, within: 0.01} # with no damping, twice the sag
  - {value: damped.y, take: min, near: 1.0515, within: 0.002}
  - {value: sticky.y, at: 3, near: 0.9273, within: 0.002} # 1.5 times the sag
  - {value: sliding.speed, at: 2, near: 3.114, within: 0.1} # 9 - 0.3 g * 2
