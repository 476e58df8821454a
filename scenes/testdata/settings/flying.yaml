description: The settings of flight, away from their defaults.
duration: 5
crafts:
  - {name: pitching, mode: flight, drive: {flight: {pitch_rate: 20}}, inputs: [{pitch: 1}]}
  - {name: rolling, mode: flight, position: [100, 0, 0], drive: {flight: {roll_rate: 30}}, inputs: [{roll: -1}]}
  - name: climbing
    mode: flight
    position: [200, 0, 0]
    drive: {acceleration: 5, flight: {lift_acceleration: 5}}
    inputs: [{lift: 1, throttle: 1, boost: true}]
  - {name: sinking, mode: flight, position: [300, 0, 0], drive: {flight: {antigravity: 0.5, brake: 2, altitude_hold: "off"}}}
  - {name: holding, mode: flight, position: [400, 0, 0], drive: {flight: {antigravity: 0.5}}}
  - {name: released, mode: flight, position: [500, 0, 0], velocity: [0, 10, 0], drive: {flight: {brake: 2}}}
expect:
  # A rate is reached 1 / turn_response late: the angle is rate * (2 - 1 / 8).
  - {value: pitching.pitch, at: 2, near: 37.5, within: 0.3}
  - {value: rolling.roll, at: 2, near: -56.25, within: 0.3}
  - {value: climbing.vy, at: 1, near: 5, within: 0.05} # boost acts on throttle alone
  - {value: climbing.vz, at: 1, near: -9, within: 0.05}
  - {value: sinking.vy, at: 5, near: -2.4525, within: 0.03} # 0.5 g / 2
  - {value: holding.y, at: 5, near: 0, within: 0.05}
  - {value: released.y, at: 5, near: 5, within: 0.1} # 10 / 2
