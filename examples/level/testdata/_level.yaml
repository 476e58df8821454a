duration: 1
bodies:
  - {name: level, shape: {mesh: level.gltf}}
