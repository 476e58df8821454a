description: Autopilots start where they are told, and keep to their route and speed.
duration: 24
rate: 60
bodies:
  - {name: ground, shape: {plane: [0, 1, 0]}, position: [0, -0.01, 0]}
  - {name: ring, shape: {track: assets/ring.csv}, position: [0, 10, 0]}
  - {name: barge, kinematic: true, shape: {box: [30, 2, 30]}, position: [0, 100, 500], velocity: [3, 0, 0]}
crafts:
  - {name: racer, preset: racer, autopilot: {follow: ring, speed: 20}}
  - {name: wide, autopilot: {line: assets/ring.obj, speed: 10, offset: 4, start: 94.13}}
  - {name: patrol, position: [-500, 1.5, 0], autopilot: {waypoints: [[-500, 0, -30], [-500, 0, 0]], speed: 15, loop: true}}
  - {name: lazy, position: [-700, 1.5, 0], autopilot: {waypoints: [[-700, 0, -30], [-600, 0, 0]], speed: 5, radius: 25}}
  - name: ferry
    mode: flight
    in: barge
    position: [0, 8, 20]
    drive: {gear: {legs: auto}}
    autopilot:
      in: barge
      waypoints: [{position: [0, 8, 0], speed: 4, wait: 4}, {position: [0, 1.8, 0], dock: true}]
expect:
  - {value: racer.y, at: 0, min: 10.5, max: 12.5}
  - {value: racer.speed, max: 20.5}
  - {value: racer.laps, at: 24, near: 1, within: 0}
  - {value: racer.lap_time, at: 24, near: 19.3, within: 1.5} # 377 m at 20 m/s, from rest
  - {value: racer.best_lap, at: 24, near: racer.lap_time, within: 0}
  - {value: racer.progress, at: 10, near: 195, within: 15}
  - {value: wide.z, at: 0, near: -64, within: 0.3} # a quarter of the way round
  - {value: wide.off_line, from: 5, max: 5}
  - {value: patrol.laps, at: 24, min: 2}
  - {value: lazy.z, min: -20}
  - {value: ferry.y, to: 8.5, min: 107}
  - {value: ferry.docked, at: 24, min: 1}
  - {value: ferry.x, at: 24, near: barge.x, within: 1}
