description: A ball at 300 m/s, which moves 2.5 m a substep, rebounds between two walls 2 cm thick.
duration: 4
gravity: [0, 0, 0]
bodies:
  - {name: ground, shape: {plane: [0, 1, 0]}}
  - name: wall
    color: "#8ecae6"
    shape: {box: [0.02, 6, 8]}
    position: [-10, 3, 0]
    repeat: {count: [2, 1, 1], spacing: [20, 0, 0]}
  - {name: ball, color: "#ff6b35", mass: 1, restitution: 0.5, shape: {sphere: 0.3}, position: [0, 3, 0], velocity: [300, 0, 0]}
expect:
  - {value: ball.x, near: 0, within: 9.7}
  - {value: ball.tunnels, max: 0}
  # Each rebound halves the speed. The first four come at 0.03, 0.16, 0.42 and 0.94 s.
  - {value: ball.vx, at: 0.1, near: -150, within: 1.5}
  - {value: ball.vx, at: 1.5, near: 18.75, within: 0.5}
