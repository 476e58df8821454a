description: A ball, a barrel and a block of ice race down a slope of 15 degrees.
duration: 5
bodies:
  - {name: ground, shape: {plane: [0, 1, 0]}}
  - {name: slope, color: "#8a8f98", friction: 1, shape: {box: [12, 1, 40]}, position: [0, 4.7, 0], rotation: {pitch: -15}}
  - {name: ice, color: "#cdeffd", in: slope, mass: 5, friction: 0, shape: {box: [1, 1, 1]}, position: [-3, 1, 18]}
  - {name: ball, color: "#ff6b35", in: slope, mass: 5, shape: {sphere: 0.5}, position: [0, 1, 18]}
  - name: barrel
    color: "#3a86ff"
    in: slope
    mass: 5
    shape: {cylinder: {radius: 0.5, height: 1.4}}
    position: [3, 1, 18]
    rotation: {roll: 90}
expect:
  # Sliding gains g sin(15 degrees) = 2.539 m/s2. A rolling ball gets 5/7 of that, a cylinder 2/3.
  - {value: ice.speed, at: 4, near: 10.16, within: 0.1}
  - {value: ball.speed, at: 4, near: 7.25, within: 0.1}
  - {value: barrel.speed, at: 4, near: 6.77, within: 0.1}
