description: A wall with no thickness stops the dart at 400 m/s.
from: _level.yaml
crafts:
  - {from: _dart.yaml, position: {body: level, node: spawn}, velocity: [0, 0, -400]}
expect:
  - {event: hull_impact, of: dart, with: level}
  - {value: dart.tunnels, max: 0}
  - {value: dart.z, min: -90.5}
