description: Boost takes a craft past its twin until the energy runs out, and the extra speed bleeds away.
duration: 12
bodies:
  - {name: ground, shape: {plane: [0, 1, 0]}}
  - name: post
    shape: {box: [0.6, 6, 0.6]}
    position: [-12, 3, -640]
    repeat: {count: [2, 1, 17], spacing: [24, 0, 40]}
crafts:
  - name: booster
    color: "#ff6b35"
    position: [-3, 1.5, 0]
    inputs: [{at: 0, throttle: 1}, {at: 5, boost: true}]
  - name: twin
    color: "#3a86ff"
    position: [3, 1.5, 0]
    inputs: [{at: 0, throttle: 1}]
expect:
  - {value: twin.speed, from: 4.1, near: 50, within: 0.05}
  - {value: booster.speed, at: 8, near: 75, within: 0.05} # 1.5 times the limit
  # 100 units at 30 a second last until 8.33 s. The refill starts a second later, at 20 a second.
  - {event: energy_depleted, of: booster, from: 8.3, to: 8.4, count: 1}
  - {value: booster.energy, at: 12, near: 53.3, within: 0.5}
  # dE/dt = -(0.5 + 0.001 E) E leaves 8.9 of the 25 m/s of excess after 2 s.
  - {value: booster.speed, at: 10.333, near: 58.9, within: 0.3}
