description: On a slope of 20 degrees, and on one point that makes no moment, auto-level alone sets the tilt.
duration: 5
bodies:
  - {name: slope, shape: {plane: [0, 1, 0]}, rotation: {roll: 20}}
crafts:
  - {name: aligned, position: [0, 1.6, 0], drive: {points: [{position: [0, -0.3, 0]}]}}
  - {name: upright, position: [0, 1.6, 50], drive: {points: [{position: [0, -0.3, 0]}], level: {align_to_ground: false}}}
expect:
  - {value: aligned.tilt, at: 5, near: 20, within: 0.1}
  - {value: upright.tilt, max: 0.01}
