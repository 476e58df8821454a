bodies:
  - {name: ground, shape: {plane: [0, 1, 0]}}
