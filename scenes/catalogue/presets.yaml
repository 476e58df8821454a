description: The five presets, from a standing start.
duration: 10
bodies:
  - {name: ground, shape: {plane: [0, 1, 0]}}
  - name: post
    shape: {box: [0.6, 6, 0.6]}
    position: [-18, 3, -900]
    repeat: {count: [2, 1, 19], spacing: [36, 0, 50]}
crafts:
  - {name: bike, color: "#ff6b35", preset: bike, shape: {box: [1, 0.6, 2.8]}, position: [0, 1.3, 0], inputs: &go [{at: 0, throttle: 1}]}
  - {name: racer, color: "#3a86ff", preset: racer, position: [-6, 1.5, 0], inputs: *go}
  - {name: tank, color: "#6a994e", preset: tank, mass: 30000, shape: {box: [3.6, 1.4, 6]}, position: [6, 1.6, 0], inputs: *go}
  - {name: drone, color: "#06d6a0", preset: drone, mode: flight, mass: 5, shape: {box: [1.2, 0.3, 1.2]}, position: [-12, 4, 0], inputs: *go}
  - {name: fighter, color: "#ffd23f", preset: fighter, mode: flight, position: [12, 8, 0], inputs: *go}
expect:
  # Hovering, the speed after a second is acceleration * (1 - e^-drag) / drag.
  - {value: bike.speed, at: 1, near: 24.7, within: 0.2}
  - {value: racer.speed, at: 1, near: 38.9, within: 0.2}
  - {value: tank.speed, at: 1, near: 8.27, within: 0.1}
  # Each then reaches its max_speed.
  - {value: tank.speed, at: 10, near: 16, within: 0.1}
  - {value: drone.speed, at: 10, near: 20, within: 0.1}
  - {value: bike.speed, at: 10, near: 55, within: 0.1}
  - {value: racer.speed, at: 10, near: 110, within: 0.1}
  - {value: fighter.speed, at: 10, near: 120, within: 0.1}
