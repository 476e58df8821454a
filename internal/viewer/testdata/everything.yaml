description: One of everything that the page can draw.
duration: 1
bodies:
  - {name: ground, color: "#6f9a52", shape: {plane: [0, 1, 0]}}
  - {name: road, shape: {track: ../../../scenes/catalogue/assets/circuit.csv, wall: 1}, position: [0, 0, -300]}
  - {name: dunes, shape: {heightfield: ../../../scenes/catalogue/assets/dunes.png, size: [20, 3, 20]}, position: [-20, 0, -25]}
  - {name: ring, shape: {mesh: ../../../scenes/catalogue/assets/ring.obj, scale: 0.1}, position: [14, 0, -20]}
  - {name: pond, liquid: true, shape: {box: [6, 0.6, 6]}, position: [7, 0.3, -4]}
  - {name: gate, sensor: true, shape: {box: [4, 3, 0.3]}, position: [0, 1.5, -22]}
  - {name: barge, kinematic: true, shape: {box: [6, 1, 10]}, position: [-9, 0.5, -4], zone: {size: [8, 6, 12]}}
  - {name: box, mass: 1, shape: {box: [1, 1, 1]}, position: [-5, 0.5, -12]}
  - {name: sphere, mass: 1, shape: {sphere: 0.7}, position: [-3, 0.7, -12]}
  - {name: capsule, mass: 1, shape: {capsule: {radius: 0.5, height: 2}}, position: [-1, 1, -12]}
  - {name: cylinder, mass: 1, shape: {cylinder: {radius: 0.5, height: 2}}, position: [1, 1, -12]}
  - {name: hull, mass: 1, shape: {hull: [[-1, 0, 1], [1, 0, 1], [0, 0, -1], [0, 2, 0]]}, position: [3, 0, -12]}
  - name: compound
    mass: 1
    position: [5.5, 0.5, -12]
    shape: {compound: [{shape: {box: [1, 1, 1]}}, {shape: {sphere: 0.5}, position: [0, 1, 0]}]}
joints:
  - {type: distance, a: sphere, anchor: [-3, 5, -12]}
volumes:
  - {name: updraft, size: [4, 8, 4], position: [8, 4, -14], lift: 12}
crafts:
  - {name: plain, color: "#ff00ff", position: [0, 4, 0], drive: {gear: {legs: auto}}}
  - {name: modelled, position: [-4, 1.5, -6], model: {file: ../../../scenes/catalogue/assets/fighter.obj, scale: 0.6}}
