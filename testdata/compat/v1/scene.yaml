version: 1
description: A scene as the first release read it. It leans on defaults and presets, which must not drift.
duration: 4
bodies:
  - {name: pad, shape: {mesh: pad.obj}}
  - {name: ball, mass: 1, restitution: 0.5, shape: {sphere: 0.5}, position: [20, 5.5, 0]}
  - {name: gate, sensor: true, shape: {box: [10, 10, 1]}, position: [0, 0, -20]}
  - {name: bob, mass: 1, shape: {sphere: 0.1}, position: [30, 3, 0]}
joints:
  - {type: ball, a: bob, anchor: [30, 5, 0]}
volumes:
  - {name: moon, size: [10, 100, 10], position: [-30, 50, 0], gravity_scale: 0.25}
crafts:
  - {name: bike, position: [0, 1.5, 0], inputs: [{at: 0, throttle: 1}, {at: 3, throttle: 0}]}
  - {name: faller, position: [-30, 90, 0]}
  - {name: parked, position: [10, 0.8, 0], mode: "off", drive: {gear: {legs: auto, progression: 0}}}
expect:
  # 25 / 0.4 (1 - exp(-0.4 t))
  - {value: bike.speed, at: 3, near: 43.675, within: 0.2}
  - {value: bike.altitude, from: 0.1, near: 1.2, within: 0.01}
  - {value: ball.y, from: 1.2, take: max, near: 1.75, within: 0.03}
  - {value: bob.y, near: 3, within: 0.005}
  - {value: faller.vy, at: 2, near: -4.905, within: 0.05}
  # 0.8 - 9.81 / (4 pi)^2
  - {value: parked.y, at: 4, near: 0.73788, within: 0.002}
  - {event: sensor_entered, of: bike, with: gate, count: 1}
