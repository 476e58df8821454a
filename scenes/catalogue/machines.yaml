description: Motors turn a windmill on a hinge and raise a lift on a slider, with a craft hovering on it.
duration: 10
bodies:
  - {name: ground, shape: {plane: [0, 1, 0]}}
  - {name: mill, color: "#d9dde3", shape: {cylinder: {radius: 0.8, height: 10}}, position: [-12, 5, -1.2]}
  - name: sails
    color: "#ff6b35"
    mass: 80
    shape: {compound: [{shape: {box: [12, 1, 0.1]}}, {shape: {box: [1, 12, 0.1]}}]}
    position: [-12, 9, 0]
  - {name: lift, color: "#ffd23f", mass: 500, shape: {box: [6, 0.4, 8]}, position: [0, 0.3, 0]}
joints:
  - {type: hinge, a: sails, axis: [0, 0, 1], motor: {speed: 60}}
  - {type: slider, a: lift, axis: [0, 1, 0], limits: [0, 6], motor: {speed: 1, max_force: 20000}}
crafts:
  - {name: rider, color: "#3a86ff", position: [0, 2, 0]}
expect:
  - {value: sails.spin, from: 0.5, near: 60, within: 0.5}
  - {value: lift.y, at: 4, near: 4.3, within: 0.05}
  - {value: lift.y, from: 7, near: 6.3, within: 0.02}
  # Damping acts against the lift's own motion, so the craft rides at its usual height.
  - {value: rider.altitude, at: 4, near: 1.2, within: 0.02}
