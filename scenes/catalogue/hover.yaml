description: Crafts of 20 kg, 200 kg and 20 t settle at the same height, then rise and sink together.
duration: 12
bodies:
  - {name: ground, shape: {plane: [0, 1, 0]}}
crafts:
  # Settings are per unit of mass, so none of these needs its own.
  - name: middle
    color: "#ff6b35"
    position: [0, 2.6, 0]
    inputs: &rise-and-sink
      - {at: 3, lift: 1}
      - {at: 7, lift: -1}
  - {name: light, color: "#ffd23f", mass: 20, position: [-4, 2.6, 0], inputs: *rise-and-sink}
  - {name: heavy, color: "#3a86ff", mass: 20000, position: [4, 2.6, 0], inputs: *rise-and-sink}
expect:
  - {value: middle.altitude, at: 3, near: 1.2, within: 0.005}
  - {value: middle.thrust, at: 3, near: 0.5, within: 0.005}
  - {value: light.y, near: heavy.y, within: 0.001}
  # The height ranges from 0.4 to 2.5 times hover_height.
  - {value: middle.altitude, at: 7, near: 3, within: 0.01}
  - {value: middle.altitude, at: 12, near: 0.48, within: 0.01}
