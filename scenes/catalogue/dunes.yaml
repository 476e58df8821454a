description: An autopilot follows a line over a heightfield.
duration: 45
bodies:
  - {name: dunes, color: "#d9b26f", shape: {heightfield: assets/dunes.png, size: [512, 14, 512]}, position: [0, -7, 0]}
crafts:
  - name: rover
    color: "#ff6b35"
    position: [190, 6, 0]
    drive: {stiffness: 8, hover_height: 1.5}
    autopilot: {line: assets/trail.csv, speed: 28}
expect:
  - {value: rover.laps, at: 45, min: 1}
  - {value: rover.lap_time, at: 45, min: 38.5} # 1,082 m at 28 m/s
  - {value: rover.off_line, max: 1.5}
  - {value: rover.contacts, from: 2, max: 0}
