description: The dart slides on its belly over the floor's seams, and loses no speed.
from: _level.yaml
crafts:
  - {from: _dart.yaml, position: [-10, 0, 30], velocity: [20, 0, -60], friction: 0}
expect:
  - {value: dart.snags, max: 0}
  - {value: dart.vz, near: -60, within: 0.01}
