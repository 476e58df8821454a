description: One craft skims across a lake. Another, whose rays do not see liquids, follows the lake bed.
duration: 10
bodies:
  - {name: bed, color: "#c2a878", shape: {plane: [0, 1, 0]}, position: [0, -4, 0]}
  - {name: shore, color: "#7fa35b", shape: {box: [80, 4, 40]}, position: [0, -2, 0]}
  - {name: lake, liquid: true, surface: water, shape: {box: [80, 3.8, 260]}, position: [0, -2.1, -150]}
  - {name: anchor, mass: 50, shape: {sphere: 0.6}, position: [10, 3, -40]}
crafts:
  - name: skimmer
    color: "#ff6b35"
    position: [-3, 1.5, 0]
    drive: {surfaces: {water: {drag: 2}}}
    inputs: [{at: 0, throttle: 0.6}]
  - name: diver
    color: "#3a86ff"
    position: [3, 1.5, 0]
    drive: {liquids: false}
    inputs: [{at: 0, throttle: 0.3}]
expect:
  # The surface is at -0.2 m and the bed at -4 m; a hull's centre rides 1.5 m up.
  - {value: skimmer.y, from: 5, near: 1.3, within: 0.02}
  - {value: diver.y, at: 10, near: -2.5, within: 0.02}
  - {value: skimmer.speed, at: 10, near: 18.75, within: 0.1} # 0.6 * 25 / (2 * 0.4)
  - {value: anchor.y, at: 10, near: -3.4, within: 0.01} # a liquid holds nothing up
