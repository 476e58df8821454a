description: A lander cuts its drive, drops onto a slope, and stands on its legs without creeping.
duration: 10
bodies:
  - {name: ground, shape: {plane: [0, 1, 0]}}
  - {name: slope, color: "#8a8f98", shape: {box: [12, 1, 12]}, position: [12, 1.5, 0], rotation: {roll: 12}}
crafts:
  - name: lander
    color: "#ff6b35"
    mode: flight
    position: [0, 1.8, 0]
    drive: &legs
      gear: {legs: auto, progression: 0}
    inputs: [{at: 1, mode: "off"}]
  - {name: climber, color: "#3a86ff", mode: "off", position: [12, 3.3, 0], rotation: {roll: 12}, drive: *legs}
expect:
  # A 2 Hz spring sags g / (4 pi)^2 = 0.062 m of its 0.5 m, under a hull 0.3 m deep.
  - {value: lander.y, from: 4, near: 0.738, within: 0.002}
  - {value: lander.g_load, max: 6.01} # gear.max_g
  - {value: lander.contacts, max: 0}
  - {event: docked, of: lander, count: 1}
  # tan(12 degrees) is well under the feet's friction of 1.
  - {value: climber.speed, from: 5, max: 0.001}
  - {value: climber.docked, from: 5, min: 1}
