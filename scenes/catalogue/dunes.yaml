description: An autopilot follows a flat line over a heightfield, and slows for the crests.
duration: 45
bodies:
  - {name: dunes, color: "#d9b26f", shape: {heightfield: assets/dunes.png, size: [512, 14, 512]}, position: [0, -7, 0]}
crafts:
  - name: rover
    color: "#ff6b35"
    position: [190, 6, 0]
    drive: {stiffness: 8, hover_height: 1.5}
    autopilot: {line: assets/trail.csv, speed: 40}
expect:
  - {value: rover.laps, at: 45, min: 1}
  - {value: rover.lap_time, at: 45, min: 27} # 1,080 m at 40 m/s
  - {value: rover.off_line, max: 1.5}
  - {value: rover.grounded, from: 2, min: 1}
  - {value: rover.contacts, from: 2, max: 0}
