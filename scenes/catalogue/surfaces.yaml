description: Three crafts coast from 20 m/s on ice, tarmac and sand. A fourth cannot hover on a grating.
duration: 12
bodies:
  - {name: ground, shape: {plane: [0, 1, 0]}, position: [0, -0.5, 0]}
  - {name: ice, surface: ice, color: "#cdeffd", shape: {box: [6, 0.5, 140]}, position: [-7, -0.25, -60]}
  - {name: tarmac, color: "#3d4148", shape: {box: [6, 0.5, 140]}, position: [0, -0.25, -60]}
  - {name: sand, surface: sand, color: "#e0c184", shape: {box: [6, 0.5, 140]}, position: [7, -0.25, -60]}
  - {name: grating, surface: grating, color: "#8a4b38", shape: {box: [6, 0.2, 8]}, position: [14, 1, 0]}
crafts:
  - name: on-tarmac
    color: "#ff6b35"
    position: [0, 1.5, 0]
    velocity: [0, 0, -20]
    drive: &rules
      surfaces: {ice: {drag: 0.4}, sand: {drag: 3}, grating: {can_hover: false}}
  - {name: on-ice, color: "#3a86ff", position: [-7, 1.5, 0], velocity: [0, 0, -20], drive: *rules}
  - {name: on-sand, color: "#06d6a0", position: [7, 1.5, 0], velocity: [0, 0, -20], drive: *rules}
  - {name: on-grating, color: "#ffd23f", position: [14, 2.6, 0], drive: *rules}
expect:
  # Under a drag of k a craft coasts 20 (1 - e^(-12 k)) / k metres; k is 0.4 times the surface's.
  - {value: on-ice.z, at: 12, near: -106.7, within: 0.5}
  - {value: on-tarmac.z, at: 12, near: -49.6, within: 0.3}
  - {value: on-sand.z, at: 12, near: -16.7, within: 0.2}
  # Its rays look through to the ground, which is too far to carry it: it rests on its hull.
  - {value: on-grating.y, at: 12, near: 1.4, within: 0.01}
