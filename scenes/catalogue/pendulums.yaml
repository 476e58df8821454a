description: Pendulums of 1, 4 and 9 m swing with periods in the ratio 1 to 2 to 3, and meet again.
duration: 13
bodies:
  - {name: ground, shape: {plane: [0, 1, 0]}}
  - {name: beam, shape: {box: [0.3, 0.3, 5]}, position: [0, 10.15, 0]}
  # Each starts 15 degrees out.
  - {name: short, color: "#ffd23f", mass: 5, shape: {sphere: 0.25}, position: [0.2588, 9.0341, -1.5]}
  - {name: middle, color: "#ff6b35", mass: 5, shape: {sphere: 0.25}, position: [1.0353, 6.1363, 0]}
  - {name: long, color: "#3a86ff", mass: 5, shape: {sphere: 0.25}, position: [2.3294, 1.3067, 1.5]}
joints:
  - {type: distance, a: short, anchor: [0, 10, -1.5]}
  - {type: distance, a: middle, anchor: [0, 10, 0]}
  - {type: distance, a: long, anchor: [0, 10, 1.5]}
expect:
  # The period is 2 pi sqrt(length / g), and 0.43% more at this angle: 2.0147 s for 1 m.
  - {value: middle.x, at: 2.015, near: -1.035, within: 0.02}
  - {value: short.x, at: 12.088, near: 0.259, within: 0.02}
  - {value: middle.x, at: 12.088, near: 1.035, within: 0.03}
  - {value: long.x, at: 12.088, near: 2.329, within: 0.05}
