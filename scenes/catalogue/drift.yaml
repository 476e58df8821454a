description: The same half turn of the stick, with grip and in a drift.
duration: 16
bodies:
  - {name: ground, shape: {plane: [0, 1, 0]}}
crafts:
  - name: drifter
    color: "#ff6b35"
    position: [0, 1.5, 0]
    inputs: [{at: 0, throttle: 1, turn: 0.5, drift: true}, {at: 13, throttle: 0, turn: 0, drift: false, brake: true}]
  - name: gripper
    color: "#3a86ff"
    position: [-20, 1.5, 0]
    inputs: [{at: 0, throttle: 1, turn: -0.5}]
expect:
  # In a steady circle at w rad/s, with k = drag + grip:
  # forward speed = acceleration / (drag + w^2 / k), and slide = forward speed * w / k.
  - {value: gripper.spin, at: 13, near: 50, within: 0.1}
  - {value: gripper.forward_speed, at: 13, near: 43.6, within: 0.5}
  - {value: gripper.lateral_speed, at: 13, near: 8.65, within: 0.3}
  # A drift turns 1.5 times as fast on a fifth of the grip.
  - {value: drifter.spin, at: 13, near: 75, within: 0.1}
  - {value: drifter.forward_speed, at: 13, near: 13.7, within: 0.3}
  - {value: drifter.lateral_speed, at: 13, near: -14.9, within: 0.3}
  - {value: drifter.bank_roll, at: 13, min: 1, max: 25} # for the picture only:
  - {value: drifter.tilt, max: 0.1} # the body stays level
  # The air brake makes drag 2 /s, so 3 s leave under e^-6 of 20 m/s.
  - {value: drifter.speed, at: 16, max: 0.05}
