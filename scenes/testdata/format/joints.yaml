description: Each joint frees what it should, within its limits.
duration: 3
x-ball: &ball {mass: 1, shape: {sphere: 0.25}}
bodies:
  - {name: post, kinematic: true, shape: {box: [1, 1, 1]}, velocity: [0, 1, 0]}
  - {name: welded, <<: *ball, position: [2, 0, 0]}
  - {name: door, <<: *ball, position: [11, 0, 0]}
  - {name: fan, <<: *ball, position: [20, 0, 0]}
  - {name: bead, <<: *ball, position: [30, 0, 0]}
  - {name: weak, <<: *ball, position: [40, 0, 0]}
  - {name: climber, <<: *ball, position: [50, 0, 0]}
  - {name: floor, shape: {box: [2, 1, 2]}, position: [60, -1.5, 0]}
  - {name: lander, <<: *ball, position: [60, 0, 0]}
joints:
  - {type: fixed, a: welded, b: post}
  - {type: hinge, a: door, anchor: [10, 0, 0], axis: [0, 0, 1], limits: [-30, 30]}
  - {type: hinge, a: fan, axis: [0, 1, 0], motor: {speed: 120}}
  - {type: slider, a: bead, axis: [0, 1, 0], limits: {min: -2, max: 1}}
  - {type: slider, a: weak, axis: [0, 1, 0], motor: {speed: 1, max_force: 8.81}}
  - {type: distance, a: climber, anchor_a: [50, 0.25, 0], anchor: [50, 2, 0], limits: {max: 5}}
  - {type: slider, a: lander, b: floor, axis: [0, 1, 0], collide: true}
expect:
  - {value: welded.y, near: post.y, within: 0.01}
  - {value: door.y, at: 3, near: -0.5, within: 0.01}
  - {value: fan.spin, at: 3, near: 120, within: 0.1}
  - {value: bead.y, at: 3, near: -2, within: 0.01}
  - {value: weak.vy, at: 3, near: -3, within: 0.01}
  - {value: climber.y, at: 3, near: -3.25, within: 0.01}
  - {value: lander.y, at: 3, near: -0.75, within: 0.01}
