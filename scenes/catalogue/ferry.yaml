description: An idle craft is carried along by the deck under it, and presses a see-saw down with its weight.
duration: 16
bodies:
  - {name: sea, liquid: true, shape: {box: [200, 4, 300]}, position: [0, -2, -60]}
  - name: ferry
    color: "#d9dde3"
    kinematic: true
    shape:
      compound:
        - {shape: {box: [14, 2, 50]}}
        - {shape: {box: [10, 5, 6]}, position: [0, 3.5, -20]}
    velocity: [0, 0, -6]
  - {name: plank, color: "#b5835a", mass: 100, shape: {box: [12, 0.3, 6]}, position: [30, 3, -20]}
joints:
  - {type: hinge, a: plank, axis: [0, 0, 1], limits: [-3, 3]}
crafts:
  - {name: passenger, color: "#ff6b35", position: [0, 2.5, 0]}
  - {name: weight, color: "#3a86ff", position: [32, 4.65, -20]}
expect:
  # Drag acts against the deck, not the world: the craft's speed is 6 (1 - e^(-0.4 t)).
  - {value: passenger.vz, at: 2.5, near: -3.79, within: 0.05}
  - {value: passenger.vz, at: 16, near: -6, within: 0.02}
  - {value: plank.roll, at: 4, near: 3, within: 0.2}
  - {value: weight.contacts, max: 0}
