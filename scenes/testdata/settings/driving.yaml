description: The settings of hover mode, away from their defaults.
from: _ground.yaml
duration: 5
crafts:
  - {name: reversing, position: [0, 1.5, 0], drive: {reverse: 0.3, drag: 0}, inputs: [{throttle: -1}]}
  - {name: strafing, position: [100, 1.5, 0], drive: {strafe_acceleration: 7, drag: 0}, inputs: [{strafe: 1}]}
  - name: rising
    position: [200, 2.3, 0]
    drive: {hover_height: 2, height_rate: 0.5, max_height: 3}
    inputs: [{lift: 1}, {at: 2.5, lift: 0, height: 0.1}]
  - name: winged
    position: [300, 1.5, 0]
    velocity: [0, 0, -10]
    drive: {drag: 0, max_speed: 40, aero: {lift: 0.5, full_lift_at: 0.5}}
  - {name: leaning, position: [400, 1.5, 0], drive: {drag: 0, max_speed: 500, bank: {max_pitch: 5}}, inputs: [{throttle: 1}]}
  - {name: weak, position: [500, 1.5, 0], drive: {max_lift_g: 0.5}}
  - name: boosting
    position: [600, 1.5, 0]
    drive: {drag: 0, acceleration: 5, boost: {acceleration: 3, energy: 40, drain: 20, delay: 0.5, recharge: 10}}
    inputs: [{throttle: 1, boost: true}]
expect:
  - {value: reversing.forward_speed, at: 2, near: -15, within: 0.1} # 0.3 * 25 * 2
  - {value: strafing.lateral_speed, at: 2, near: 14, within: 0.1}
  - {value: rising.target_height, at: 1, near: 2.5, within: 0.01}
  - {value: rising.target_height, at: 2.4, near: 3, within: 0}
  - {value: rising.altitude, at: 5, near: 0.8, within: 0.01} # the least is 0.4 * 2
  # Wings carry 0.5 * 10 / (40 * 0.5), a quarter of the weight, so the points extend by 0.25 / 4.
  - {value: winged.altitude, at: 5, near: 1.275, within: 0.005}
  - {value: leaning.bank_pitch, at: 3, near: 5, within: 0.01}
  - {value: weak.y, at: 5, near: 0.3, within: 0.01} # on its belly
  - {value: boosting.speed, at: 2, near: 30, within: 0.15} # 5 * 3 for 40 / 20 s
  - {value: boosting.energy, at: 3.5, near: 10, within: 0.2} # 10 * (3.5 - 2 - 0.5)
  - {event: boost_changed, of: boosting, count: 2} # the button was never released
