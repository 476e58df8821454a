gravity: [0, -2, 0]
duration: 1
