description: A craft loops the loop, twice.
duration: 13
bodies:
  - {name: ring, color: "#5b6b8c", shape: {mesh: assets/ring.obj}}
crafts:
  - name: racer
    color: "#ff6b35"
    position: [0, 1.2, 0]
    velocity: [0, 0, -40]
    drive:
      max_slope: 180 # any surface will do, however steep
      stiffness: 12 # carries 5 g without scraping
      max_speed: 40
      acceleration: 40
    inputs: [{at: 0, throttle: 1}]
expect:
  - {value: racer.tilt, take: max, min: 178}
  - {value: racer.contacts, max: 0}
  - {value: racer.grounded, from: 0.1, min: 1}
  # At the top the points carry v^2 / r - g = 3.2 g, which is a compression of 2.2 / 12.
  # That leaves 0.98 m, with 0.3 m more to the hull's centre and 0.05 m for the ring's curve.
  - {value: racer.y, take: max, near: 78.67, within: 0.15}
