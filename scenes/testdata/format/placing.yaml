description: Bodies start where, and as, they are put.
gravity: [0, 0, 0]
duration: 2
bodies:
  - {name: turned, from: _ball.yaml, rotation: {yaw: 30, pitch: 20, roll: 40}, position: [1, 2, 3], velocity: [2, 3, 6]}
  - {name: quarter, shape: {sphere: 1}, position: [0, 50, 0], rotation: {quaternion: [0, 0, 1, 1]}}
  - {name: top, from: _ball.yaml, rotation: {pitch: 0}, position: [0, 60, 0], spin: [0, 90, 0]}
  - {name: lopsided, from: _ball.yaml, rotation: {yaw: 0, pitch: 0}, position: [0, 70, 0], spin: [0, 90, 0], center_of_mass: [1, 0, 0]}
  - {name: pushed, from: _ball.yaml, position: [0, 80, 0], force: [6, 0, 0]}
  - {name: grid, shape: {sphere: 0.1}, position: [0, 90, 0], repeat: {count: [2, 3, 2], spacing: [1, 2, 3]}}
  - {name: rider, from: _ball.yaml, in: wheel, position: [0, 0, -10], velocity: [0, 0, -1]}
  - {name: wheel, kinematic: true, shape: {sphere: 1}, position: [0, 200, 0], rotation: {yaw: 90}, velocity: [5, 0, 0], spin: [0, 57.29578, 0]}
  - {name: pad, shape: {mesh: assets/pad.gltf}, position: [0, 300, 0]}
  - {name: spawned, shape: {sphere: 0.1}, position: {body: pad, node: spawn, align: true}}
  - name: lift
    kinematic: true
    shape: {sphere: 1}
    position: [0, 400, 0]
    moves: [{at: 0.5, velocity: [0, 2, 0], spin: [0, 10, 0]}, {at: 1, acceleration: [4, 0, 0]}]
expect:
  - {value: turned.yaw, near: 30, within: 1e-9}
  - {value: turned.pitch, near: 20, within: 1e-9}
  - {value: turned.roll, near: 40, within: 1e-9}
  - {value: turned.tilt, near: 43.958, within: 0.001} # acos(cos 20 cos 40)
  - {value: turned.x, at: 2, near: 5, within: 1e-9}
  - {value: turned.y, at: 2, near: 8, within: 1e-9}
  - {value: turned.z, at: 2, near: 15, within: 1e-9}
  - {value: turned.speed, near: 7, within: 1e-9}
  - {value: turned.kinetic_energy, near: 49, within: 1e-9}
  - {value: quarter.roll, near: -90, within: 1e-9}
  - {value: top.yaw, at: 1, near: -80, within: 0.01}
  - {value: top.spin, near: 90, within: 1e-6}
  - {value: top.angular_momentum, near: 0.314159, within: 1e-6} # 2/5 m r² w
  - {value: lopsided.x, at: 2, near: 2, within: 0.001}
  - {value: pushed.vx, at: 2, near: 6, within: 1e-9}
  - {value: grid-9.x, near: 1, within: 0}
  - {value: grid-9.y, near: 92, within: 0}
  - {value: grid-9.z, near: 3, within: 0}
  - {value: rider.x, at: 0, near: 10, within: 1e-9}
  - {value: rider.vx, at: 0, near: 6, within: 1e-9}
  - {value: rider.vz, at: 0, near: -10, within: 1e-5}
  - {value: spawned.x, near: 3, within: 1e-9}
  - {value: spawned.y, near: 302, within: 1e-9}
  - {value: spawned.yaw, near: 90, within: 1e-4}
  - {value: lift.y, at: 2, near: 403, within: 1e-9}
  - {value: lift.vx, at: 2, near: 4, within: 1e-9}
  - {value: lift.spin, at: 2, near: 10, within: 1e-9}
