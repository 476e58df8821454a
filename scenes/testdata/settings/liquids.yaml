description: Rays see a liquid from above only, so a craft that is under it follows the bed.
duration: 5
bodies:
  - {name: lake, liquid: true, surface: water, shape: {box: [60, 10, 60]}, position: [0, -5, 0]}
  - {name: bed, shape: {plane: [0, 1, 0]}, position: [0, -10, 0]}
crafts:
  - {name: afloat, position: [0, 1.5, 0], drive: {surfaces: {water: {force: 2}}}}
  - {name: sunk, position: [10, -3, 0]}
expect:
  - {value: afloat.altitude, at: 5, near: 1.35, within: 0.005} # 2 (1 + 4 compression) = 1
  - {value: sunk.y, at: 5, near: -8.5, within: 0.01}
