description: Hover mode out of reach of the ground, and the events of coming back to it.
from: _ground.yaml
duration: 4
crafts:
  - {name: pushing, position: [0, 500, 0], drive: {air_control: 0.5, acceleration: 10, drag: 0}, inputs: [{throttle: 1}]}
  - {name: turning, position: [100, 500, 0], drive: {air_control: 0.5, turn_rate: 60}, inputs: [{turn: 1}]}
  - {name: coasting, position: [200, 500, 0], velocity: [0, 0, -10], drive: {air_control: 0.5, drag: 1}}
  # The rays of these two reach the ground after a fall of 5 m: at 1.01 s and 9.9 m/s.
  - {name: touchy, position: [300, 7.7, 0], drive: {landing_speed: 9}}
  - {name: tough, position: [400, 7.7, 0], drive: {landing_speed: 11}}
expect:
  - {value: pushing.vz, at: 2, near: -10, within: 0.05}
  - {value: turning.spin, at: 2, near: 30, within: 0.1}
  - {value: coasting.vz, at: 2, near: -1.353, within: 0.02} # drag is whole: 10 exp(-2)
  - {value: touchy.landing_speed, at: 4, near: 9.9, within: 0.15}
  - {event: landing_impact, of: touchy, with: ground, count: 1}
  - {event: landing_impact, of: tough, count: 0}
  - {event: grounded_changed, of: tough, from: 0.98, to: 1.04, count: 1}
  - {event: thrust_changed, of: tough, to: 0.98, count: 0}
  - {event: thrust_changed, of: tough, from: 0.98, to: 1.04}
  - {event: thrust_changed, of: tough, from: 3.5, count: 0}
