description: Eight autopiloted crafts race over a figure of eight with hills, banking and a flyover.
duration: 100
bodies:
  - {name: ground, color: "#6f9a52", shape: {plane: [0, 1, 0]}}
  - {name: circuit, color: "#454b57", shape: {track: assets/circuit.csv, wall: 1.2}}
  - {name: stands, color: "#c9ced6", shape: {mesh: assets/circuit-stands.obj}}
crafts:
  # The highest top speed starts last, so there is overtaking to do.
  - name: frost
    color: "#e8f1f7"
    drive: {max_speed: 48, acceleration: 34, stiffness: 8}
    autopilot: {follow: circuit, start: 0, offset: -2.5}
  - name: rose
    color: "#ff5fa2"
    drive: {max_speed: 49, acceleration: 33, stiffness: 8}
    autopilot: {follow: circuit, start: -8, offset: 2.5}
  - name: teal
    color: "#14c9b4"
    drive: {max_speed: 50, acceleration: 32, stiffness: 8}
    autopilot: {follow: circuit, start: -16, offset: -2.5}
  - name: gold
    color: "#ffc933"
    drive: {max_speed: 51, acceleration: 31, stiffness: 8}
    autopilot: {follow: circuit, start: -24, offset: 2.5}
  - name: violet
    color: "#9b5de5"
    drive: {max_speed: 52, acceleration: 30, stiffness: 8}
    autopilot: {follow: circuit, start: -32, offset: -2.5}
  - name: lime
    color: "#9bdc28"
    drive: {max_speed: 53.5, acceleration: 28, stiffness: 8}
    autopilot: {follow: circuit, start: -40, offset: 2.5}
  - name: cobalt
    color: "#2f7bff"
    drive: {max_speed: 54, acceleration: 28, stiffness: 8}
    autopilot: {follow: circuit, start: -48, offset: -2.5}
  - name: ember
    color: "#ff5a36"
    drive: {max_speed: 55, acceleration: 27, stiffness: 8}
    autopilot: {follow: circuit, start: -56, offset: 2.5}
expect:
  # Everyone finishes three laps of 1,828 m, and nobody touches a wall or a rival.
  - {value: frost.laps, at: 100, min: 3}
  - {value: rose.laps, at: 100, min: 3}
  - {value: teal.laps, at: 100, min: 3}
  - {value: gold.laps, at: 100, min: 3}
  - {value: violet.laps, at: 100, min: 3}
  - {value: lime.laps, at: 100, min: 3}
  - {value: cobalt.laps, at: 100, min: 3}
  - {value: ember.laps, at: 100, min: 3}
  - {value: frost.contacts, max: 0}
  - {value: rose.contacts, max: 0}
  - {value: teal.contacts, max: 0}
  - {value: gold.contacts, max: 0}
  - {value: violet.contacts, max: 0}
  - {value: lime.contacts, max: 0}
  - {value: cobalt.contacts, max: 0}
  - {value: ember.contacts, max: 0}
  # With boost, a lap takes less time than at max_speed, and more than at 1.5 times that.
  - {value: frost.best_lap, at: 100, min: 25.4, max: 38.1}
  - {value: ember.best_lap, at: 100, min: 22.2, max: 33.2}
