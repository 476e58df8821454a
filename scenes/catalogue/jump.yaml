description: A craft takes a ramp, levels in the air and lands. Another starts on its back and rights itself.
duration: 8
bodies:
  - {name: ground, shape: {plane: [0, 1, 0]}}
  - name: ramp
    color: "#ffd23f"
    shape: {hull: [[-5, 0, 0], [5, 0, 0], [-5, 0, -30], [5, 0, -30], [-5, 4, -30], [5, 4, -30]]}
    position: [0, 0, -40]
crafts:
  - name: jumper
    color: "#ff6b35"
    position: [0, 1.5, 0]
    velocity: [0, 0, -25]
    drive: {max_speed: 25, stiffness: 10, damping: 12}
    inputs: [{at: 0, throttle: 1}]
  - {name: turtle, color: "#06d6a0", position: [9, 0.4, -12], rotation: {roll: 180}}
expect:
  # It leaves the lip climbing at 25 sin(7.6 degrees) = 3.3 m/s, and its rays find the
  # ground 2.8 m lower: sqrt(3.3^2 + 2 g 2.8) = 8.1 m/s.
  - {event: landing_impact, of: jumper, count: 1}
  - {value: jumper.landing_speed, at: 8, near: 8.1, within: 0.8}
  - {value: jumper.contacts, max: 0}
  - {value: turtle.tilt, from: 5, max: 1}
  - {value: turtle.altitude, at: 8, near: 1.2, within: 0.01}
