description: A craft takes off, flies between two towers, rolls once, and stops in the air when released.
duration: 16
bodies:
  - {name: ground, shape: {plane: [0, 1, 0]}}
  - name: tower
    shape: {box: [12, 60, 12]}
    position: [-18, 30, -150]
    repeat: {count: [2, 1, 1], spacing: [36, 0, 0]}
crafts:
  - name: flyer
    color: "#ff6b35"
    position: [0, 1.5, 0]
    inputs:
      - {at: 1, mode: flight, lift: 1}
      - {at: 3, lift: 0}
      - {at: 5, throttle: 1}
      - {at: 7, roll: 1} # 90 degrees a second
      - {at: 11, roll: 0, throttle: 0}
expect:
  # 2 s at 15 m/s2 climb 30 m; the brake, at 3 /s, ends the 30 m/s in 10 m more.
  - {value: flyer.y, from: 5, near: 41.5, within: 0.5}
  - {value: flyer.speed, at: 9, near: 50, within: 0.1}
  - {value: flyer.tilt, take: max, min: 179}
  # 50 m to reach 50 m/s, 200 m at it, and 50 / 3 m to stop.
  - {value: flyer.z, at: 16, near: -266.7, within: 1}
  - {value: flyer.speed, at: 16, max: 0.05}
  - {value: flyer.tilt, at: 16, max: 0.5}
