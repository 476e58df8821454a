description: Three balls fall 5 m and rebound to heights that follow from their restitution.
duration: 6
bodies:
  - {name: ground, shape: {plane: [0, 1, 0]}}
  - {name: rubber, color: "#ff6b35", mass: 1, restitution: 0.9, shape: {sphere: 0.5}, position: [-2, 5.5, 0]}
  - {name: wood, color: "#c98f4e", mass: 1, restitution: 0.6, shape: {sphere: 0.5}, position: [0, 5.5, 0]}
  - {name: clay, color: "#8a8f98", mass: 1, shape: {sphere: 0.5}, position: [2, 5.5, 0]}
expect:
  # They land after 1.01 s, and rise by restitution squared times the drop.
  - {value: rubber.y, from: 1.1, take: max, near: 4.55, within: 0.1}
  - {value: wood.y, from: 1.1, take: max, near: 2.3, within: 0.06}
  - {value: clay.y, from: 1.1, near: 0.5, within: 0.01}
