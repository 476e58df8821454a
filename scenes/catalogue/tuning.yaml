description: A badly tuned craft bobs, beside one that hoverkit tune made settle within 1 s with under 5% overshoot.
# Both are told to rise from 1.2 m to 2.2 m at 0.5 s. This finds the second one's settings:
#   hoverkit tune tuning --vary crafts.after.drive.stiffness=1:12 --vary crafts.after.drive.damping=0:30
duration: 5
bodies:
  - {name: ground, shape: {plane: [0, 1, 0]}}
crafts:
  - name: after
    color: "#2ec4b6"
    position: [2, 1.5, 0]
    drive: {stiffness: 11, damping: 12.9}
    inputs: &rise [{at: 0.5, height: 2.2}]
  - {name: before, color: "#e63946", position: [-2, 1.5, 0], drive: {stiffness: 1, damping: 0.5}, inputs: *rise}
expect:
  - {name: overshoot, value: after.altitude, take: max, near: 2.2, within: 0.05}
  - {name: settling, value: after.altitude, from: 1.5, near: 2.2, within: 0.02}
  # A damping ratio of 0.5 / (2 sqrt(9.81 / 2.2)) = 0.118 overshoots by 69%.
  - {name: bobbing, value: before.altitude, take: max, near: 2.888, within: 0.03}
