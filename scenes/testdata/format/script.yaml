description: Each input and command reaches its craft at its time, and each instrument reads it.
duration: 4
x-flyer: &flyer {mode: flight, drive: {level: {strength: 0}}}
bodies:
  - {name: ground, shape: {plane: [0, 1, 0]}}
  - {name: mud, surface: mud, shape: {box: [10, 1, 10]}, position: [900, 0.5, 0]}
  - {name: net, surface: net, shape: {box: [10, 0.2, 10]}, position: [920, 0.5, 0]}
  - {name: ice, surface: ice, shape: {box: [10, 1, 100]}, position: [940, 0.5, 0]}
  - {name: pond, liquid: true, shape: {box: [10, 2, 10]}, position: [960, 1, 0]}
  - {name: stone, mass: 1, shape: {sphere: 0.5}, position: [963, 3, 0]}
crafts:
  - {name: mover, <<: *flyer, position: [0, 50, 0], inputs: [{at: 1, throttle: 0.4, strafe: 0.4, lift: 0.4}]}
  - {name: pitcher, <<: *flyer, position: [200, 50, 0], inputs: [{pitch: 1}, {at: 0.5, pitch: 0}]}
  - {name: roller, <<: *flyer, position: [300, 50, 0], inputs: [{roll: 1}, {at: 0.5, roll: 0}]}
  - name: driver
    position: [400, 1.5, 0]
    inputs: [{throttle: 1, boost: true}, {at: 1, boost: false, drift: true, turn: 1}, {at: 1.5, add_energy: 10, brake: true}]
  - {name: riser, position: [500, 1.5, 0], inputs: [{height: 2}]}
  - {name: dropped, position: [520, 4.7, 0]}
  - name: hopper
    position: [600, 50, 0]
    inputs:
      - {at: 0, mode: "off", impulse: [400, 0, 0]}
      - {at: 1, reset: {position: [600, 80, 0], velocity: [0, 0, 3]}}
      - {at: 2, reset: true, mode: flight}
  - {name: lander, mode: "off", position: [700, 0.8, 0], drive: {gear: {legs: auto}}, inputs: [{at: 2, gear: up}]}
  - name: tripod
    mode: "off"
    position: [720, 1.5, 0]
    drive: {gear: {progression: 0, legs: [[-1, -1, 1], [1, -1, 1], {position: [0, -1, -1]}]}}
  - {name: stilt, position: [800, 2, 0], sockets: {foot: [0, -0.8, 0]}, drive: {points: [{socket: foot}]}}
  - {name: modelled, position: [820, 2, 0], model: {file: assets/pad.gltf, scale: 0.5}, drive: {points: [{socket: nozzle}]}}
  - name: seesaw
    position: [840, 1.2, 0]
    drive: {level: {strength: 0}, points: [{position: [-1, 0, 0], share: 0.55}, {position: [1, 0, 0]}]}
  - {name: wader, position: [900, 2.5, 0], drive: {surfaces: {mud: {force: 0.5}}}}
  - {name: sinker, position: [920, 2, 0], drive: {surfaces: {net: {can_hover: false}}}}
  - {name: skater, position: [940, 2.5, 0], velocity: [0, 0, -5], drive: {surfaces: {ice: {drag: 0}}}}
expect:
  - {value: mover.speed, to: 1, max: 1e-9}
  - {value: mover.forward_speed, at: 1.5, near: 5, within: 0.1}
  - {value: mover.lateral_speed, at: 1.5, near: 3, within: 0.1}
  - {value: mover.vertical_speed, at: 1.5, near: 3, within: 0.1}
  - {value: mover.flying, min: 1}
  - {value: pitcher.pitch, at: 4, near: 45, within: 1}
  - {value: roller.roll, at: 4, near: 45, within: 1}
  - {value: driver.boosting, at: 0.5, min: 1}
  - {value: driver.drive_thrust, at: 0.5, near: 1, within: 1e-9}
  - {value: driver.bank_pitch, at: 0.9, min: 0.5, max: 8}
  - {value: driver.energy, at: 1.25, near: 70, within: 0.3}
  - {value: driver.energy_ratio, at: 1.75, near: 0.8, within: 0.003}
  - {value: driver.drifting, from: 1.1, min: 1}
  - {value: driver.braking, from: 1.6, min: 1}
  - {value: driver.bank_roll, at: 1.5, min: 1, max: 25}
  - {value: riser.target_height, from: 0.1, near: 2, within: 0}
  - {value: riser.altitude, at: 4, near: 2, within: 0.005}
  - {value: riser.g_load, at: 4, near: 1, within: 0.005}
  - {value: riser.thrust, at: 4, near: 0.5, within: 0.005}
  - {value: riser.grounded, at: 4, min: 1}
  - {value: riser.grounded_points, at: 4, near: 4, within: 0}
  - {value: dropped.landings, at: 4, near: 1, within: 0}
  - {value: dropped.landing_speed, at: 4, near: 6.264, within: 0.15} # sqrt(2 g h), to where the rays reach
  - {value: hopper.vx, at: 0.5, near: 2, within: 1e-6}
  - {value: hopper.z, at: 2, near: 3, within: 1e-6}
  - {value: hopper.y, from: 2.1, near: 50, within: 0.01}
  - {event: mode_changed, of: hopper, at: 2, count: 1}
  - {value: lander.docked, at: 2, min: 1}
  - {value: lander.y, at: 4, near: 0.3, within: 0.01}
  - {value: tripod.y, at: 4, near: 1.437877, within: 0.002}
  - {value: stilt.y, at: 4, near: 2, within: 0.002}
  - {value: modelled.y, at: 4, near: 1.7, within: 0.002}
  - {value: seesaw.roll, at: 4, near: 1.72, within: 0.1} # compressions of ∓0.025 across 2 m
  - {value: wader.altitude, at: 4, near: 0.9, within: 0.005}
  - {value: sinker.y, at: 4, near: 1.5, within: 0.005}
  - {value: skater.speed, at: 4, near: 5, within: 0.01}
  - {value: stone.y, at: 4, near: 0.5, within: 0.005}
