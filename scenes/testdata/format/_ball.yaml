shape: {sphere: 0.5}
mass: 2
rotation: {yaw: 10, pitch: 5}
