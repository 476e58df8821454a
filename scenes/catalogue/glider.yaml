description: With its drive off, a fast craft is held up by its wings. A slower one sinks.
duration: 4
bodies:
  - {name: ground, shape: {plane: [0, 1, 0]}}
  - name: mast
    shape: {box: [1, 60, 1]}
    position: [-20, 30, -160]
    repeat: {count: [2, 1, 5], spacing: [40, 0, 40]}
crafts:
  - name: fast
    color: "#ff6b35"
    mode: "off"
    shape: &wings
      compound:
        - {shape: {box: [0.8, 0.6, 5]}}
        - {shape: {box: [8, 0.12, 1.2]}}
    position: [-6, 50, 0]
    velocity: [0, 0, -40]
    drive: {aero: {lift: 1}}
  - {name: slow, color: "#3a86ff", mode: "off", shape: *wings, position: [6, 50, 0], velocity: [0, 0, -24], drive: {aero: {lift: 1}}}
expect:
  # Lift is whole from 0.6 of max_speed, 30 m/s. At 24 m/s a fifth of the weight is left.
  - {value: fast.y, near: 50, within: 0.01}
  - {value: slow.y, at: 4, near: 34.3, within: 0.1} # 50 - 0.2 g 4^2 / 2
