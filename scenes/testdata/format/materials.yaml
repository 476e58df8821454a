description: Friction, restitution, sensors and planets do what their formulas say.
from: _moon.yaml
duration: 12
rate: 60
bodies:
  - {name: ground, shape: {plane: [0, 1, 0]}, friction: 1}
  - {name: slab, mass: 1, shape: {box: [1, 0.2, 1]}, friction: 0.25, position: [0, 0.1, 0], velocity: [4, 0, 0]}
  - {name: ball, mass: 1, shape: {sphere: 0.5}, restitution: 0.5, position: [0, 4.5, 10]}
  - {name: gate, sensor: true, shape: {box: [0.1, 4, 4]}, position: [3, 0, 0]}
  - {name: hoop, sensor: true, shape: {box: [2, 0.1, 2]}, position: [0, 3, 10]}
  - {name: planet, shape: {sphere: 1}, position: [0, 1e7, 0], attracts: {gravity: 8, radius: 100}}
  - {name: moon, mass: 1, shape: {sphere: 1}, position: [200, 1e7, 0]}
expect:
  - {value: slab.vx, at: 1, near: 3, within: 0.01} # less sqrt(0.25) g t
  - {value: slab.x, at: 12, near: 8, within: 0.05}
  - {value: ball.vy, at: 0.01, near: -0.033333, within: 1e-6} # the nearest substep is at 1/60 s
  - {value: ball.y, from: 2.5, take: max, near: 1.5, within: 0.05}
  - {value: ball.vy, to: 1, take: mean, near: -1, within: 1e-6}
  - {value: ball.vy, take: min, near: -4, within: 0.05}
  - {value: moon.vx, at: 0.1, near: -0.2, within: 0.001}
  - {event: sensor_entered, of: slab, count: 1}
  - {event: sensor_entered, with: hoop, count: 1}
  - {event: sensor_entered, min: 2, max: 2}
  - {event: sensor_left, of: slab, with: gate, from: 0.9, to: 1.2}
  - {event: sensor_left, from: 3, count: 0}
  - {value: slab.vz, max: 0.01}
