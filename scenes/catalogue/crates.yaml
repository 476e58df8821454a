description: A wall of crates stands still until a heavy craft drives through it.
duration: 8
bodies:
  - {name: ground, shape: {plane: [0, 1, 0]}}
  - name: crate
    color: "#c98f4e"
    mass: 10
    shape: {box: [1, 1, 1]}
    position: [-3.15, 0.5, -50]
    repeat: {count: [7, 5, 1], spacing: [1.05, 1, 0]}
crafts:
  - name: ram
    color: "#ff6b35"
    mass: 2000
    position: [0, 1.5, 0]
    inputs: [{at: 1, throttle: 1}, {at: 3.6, throttle: 0, brake: true}]
expect:
  - {value: crate-31.y, to: 3, near: 4.5, within: 0.01} # the middle of the top row
  # 62.5 (t - (1 - e^(-0.4 t)) / 0.4) covers the 47.5 m in 2.24 s, arriving at 37 m/s.
  - {event: hull_impact, of: ram, to: 3.2, count: 0}
  - {event: hull_impact, of: ram, from: 3.2, to: 3.3}
  - {value: crate-10.speed, take: max, min: 35} # the one that it hits
  - {value: crate-31.y, at: 8, max: 3.6}
  - {value: ram.tunnels, max: 0}
