description: A craft hovers all the way round a small planet while a moon orbits it.
duration: 32
gravity: [0, 0, 0]
bodies:
  - {name: planet, color: "#6a994e", shape: {sphere: 80}, attracts: {gravity: 9.81, radius: 80}}
  # A circular orbit at 130 m needs 80 sqrt(9.81 / 130) = 21.976 m/s, and takes 37.17 s.
  - {name: moon, color: "#d9dde3", mass: 1000, shape: {sphere: 8}, position: [0, 50, -120], velocity: [21.976, 0, 0]}
crafts:
  - name: rover
    color: "#ff6b35"
    position: [0, 81.5, 0]
    drive: {max_speed: 18} # well under the 28 m/s that would put it in orbit too
    inputs: [{at: 0, throttle: 1}]
expect:
  - {value: rover.y, take: min, near: -81.6, within: 0.2} # the far side
  - {value: rover.y, from: 25, take: max, near: 81.6, within: 0.2} # and home
  - {value: rover.grounded, from: 0.1, min: 1}
  - {value: rover.tilt, max: 1}
  - {value: moon.speed, near: 21.976, within: 0.05}
  - {value: moon.z, at: 18.585, near: 120, within: 0.5}
