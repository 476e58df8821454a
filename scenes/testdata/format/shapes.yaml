description: Each shape rests, or holds a ball, at its true size.
duration: 2
x-ball: &ball {mass: 1, shape: {sphere: 0.25}}
bodies:
  - {name: ground, shape: {plane: [0, 1, 0]}}
  - {name: box, mass: 3, shape: {box: [1, 2, 3]}, position: [0, 1, 0]}
  - {name: pill, mass: 1, shape: {capsule: {radius: 0.3, height: 2}}, position: [10, 1, 0], rotation: {roll: 90}}
  - {name: drum, mass: 1, shape: {cylinder: {radius: 1, height: 0.5}}, position: [20, 1, 0]}
  - {name: spike, mass: 1, shape: {hull: [[-1, -0.4, -1], [1, -0.4, -1], [0, -0.4, 1], [0, 1, 0]]}, position: [30, 1, 0]}
  - name: stool
    mass: 1
    shape: {compound: [{shape: {box: [0.2, 2, 2]}, position: [0, -1, 0], rotation: {roll: 90}}]}
    position: [40, 2, 0]
  - {name: legs, shape: {hulls: assets/table.obj, scale: 0.01}, position: [50, 0, 0]}
  - {name: between, <<: *ball, position: [50, 2, 0]}
  - {name: atop, <<: *ball, position: [51.5, 2, 0]}
  - {name: block, shape: {hull: assets/table.obj, scale: 0.01}, position: [60, 0, 0]}
  - {name: bridged, <<: *ball, position: [60, 2, 0]}
  - {name: shelf, shape: {mesh: assets/shelf.obj, up: z, forward: x}, position: [70, 0, 0]}
  - {name: shelved, <<: *ball, position: [70, 4, -6]}
  - {name: land, shape: {heightfield: ../../../testdata/acceptance/assets/terraces.png, size: [80, 5, 80]}, position: [200, 0, 0]}
  - {name: hiker, <<: *ball, position: [203, 4, 25]}
  - {name: ring, shape: {track: assets/ring.csv, wall: 0}, position: [400, 5, 0]}
  - {name: leaver, <<: *ball, position: [460, 5.25, 0], velocity: [20, 0, 0]}
expect:
  - {value: box.y, at: 2, near: 1, within: 0.002}
  - {value: box.contacts, at: 2, near: 1, within: 0}
  - {value: box.impulse, at: 0.2, near: 0.24525, within: 0.002} # m g dt
  - {value: box.penetration, min: 0, max: 0.002}
  - {value: pill.y, at: 2, near: 0.3, within: 0.002}
  - {value: drum.y, at: 2, near: 0.25, within: 0.002}
  - {value: spike.y, at: 2, near: 0.4, within: 0.002}
  - {value: stool.y, at: 2, near: 1.1, within: 0.002}
  - {value: between.y, at: 2, near: 0.25, within: 0.002}
  - {value: atop.y, at: 2, near: 1.25, within: 0.002}
  - {value: bridged.y, at: 2, near: 1.25, within: 0.002}
  - {value: shelved.y, at: 2, near: 3.25, within: 0.002}
  - {value: shelved.tunnels, max: 0}
  - {value: shelved.snags, max: 0}
  - {value: hiker.y, at: 2, near: 3.25, within: 0.002}
  - {value: leaver.y, at: 0.2, near: 5.25, within: 0.002}
  - {value: leaver.x, at: 2, min: 480}
