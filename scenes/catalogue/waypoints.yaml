description: A drone flies a round of three gates and waits over its pad.
duration: 30
bodies:
  - {name: ground, shape: {plane: [0, 1, 0]}}
  - {name: pad, color: "#ffd23f", shape: {cylinder: {radius: 4, height: 0.2}}, position: [0, 0.1, 0]}
  # A sensor reports what passes through it, and stops nothing.
  - {name: first, sensor: true, shape: {box: [8, 8, 0.5]}, position: [0, 12, -50]}
  - {name: second, sensor: true, shape: {box: [0.5, 8, 8]}, position: [45, 25, -80]}
  - {name: third, sensor: true, shape: {box: [8, 8, 0.5]}, position: [60, 8, -20]}
crafts:
  - name: drone
    color: "#06d6a0"
    preset: drone
    mode: flight
    position: [0, 2, 0]
    autopilot:
      speed: 18
      waypoints: [[0, 12, -50], [45, 25, -80], [60, 8, -20], [0, 5, 0]]
expect:
  - {event: sensor_entered, of: drone, with: first, count: 1}
  - {event: sensor_entered, of: drone, with: second, count: 1}
  - {event: sensor_entered, of: drone, with: third, count: 1}
  - {value: drone.speed, max: 18.5}
  - {value: drone.y, at: 30, near: 5, within: 0.05}
  - {value: drone.speed, at: 30, max: 0.05}
