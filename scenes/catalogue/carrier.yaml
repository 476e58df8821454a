description: A fighter catches a turning carrier at 550 m/s, docks on its deck, waits and launches.
duration: 27
bodies:
  - {name: sea, surface: water, color: "#2b6c9e", shape: {plane: [0, 1, 0]}}
  - name: carrier
    color: "#98a3b1"
    kinematic: true
    position: [0, 400, 0]
    velocity: [0, 0, -550]
    # Inside the zone, everything behaves as if the carrier stood still.
    zone: {size: [300, 200, 800], offset: [0, 40, 100], gravity: 9.81}
    # A left turn of 1.5 degrees a second, which at this speed takes 14.4 m/s2.
    moves:
      - {at: 4, spin: [0, 1.5, 0], acceleration: [-14.32, 0, 1.51]}
      - {at: 12, acceleration: [-13.70, 0, 4.45]}
      - {at: 20, acceleration: [-12.47, 0, 7.20]}
    shape:
      compound:
        # The flight deck, whose top is at y = 0, and the angled deck to port.
        - shape:
            hull: [[-9, 0, -100], [9, 0, -100], [-22, 0, -45], [22, 0, -45], [-22, 0, 90], [22, 0, 90],
                   [-8, -2, -98], [8, -2, -98], [-21, -2, -45], [21, -2, -45], [-21, -2, 90], [21, -2, 90]]
        - {shape: {box: [20, 1.6, 110]}, position: [-18, -0.9, 18], rotation: {yaw: -10}}
        # The hull, from a raked bow to the keel and the stern.
        - shape:
            hull: [[-5, -2, -96], [5, -2, -96], [-17, -2, -40], [17, -2, -40], [-17, -2, 86], [17, -2, 86],
                   [0, -14, -72], [-9, -19, -30], [9, -19, -30], [-11, -17, 80], [11, -17, 80]]
        # The island: tower, bridge, funnel, mast, yard and radar.
        - {shape: {box: [7, 9, 26]}, position: [17, 4.5, 5]}
        - {shape: {box: [10, 3, 12]}, position: [17, 10.5, -2]}
        - {shape: {box: [4, 7, 6]}, position: [17, 12, 13], rotation: {pitch: 12}}
        - {shape: {cylinder: {radius: 0.5, height: 14}}, position: [17, 19, 1]}
        - {shape: {box: [8, 0.4, 0.4]}, position: [17, 22, 1]}
        - {shape: {sphere: 1.8}, position: [17, 13.5, -5]}
        # Two engines on pylons, with their fins, and a third in the stern.
        - {shape: {box: [60, 1.5, 18]}, position: [0, -10, 68]}
        - {shape: {capsule: {radius: 6, height: 52}}, position: [-32, -10, 72], rotation: {pitch: 90}}
        - {shape: {capsule: {radius: 6, height: 52}}, position: [32, -10, 72], rotation: {pitch: 90}}
        - {shape: {box: [0.8, 16, 10]}, position: [-36, 1, 84], rotation: {pitch: 20, roll: -20}}
        - {shape: {box: [0.8, 16, 10]}, position: [36, 1, 84], rotation: {pitch: 20, roll: 20}}
        - {shape: {cylinder: {radius: 6, height: 14}}, position: [0, -10, 87], rotation: {pitch: 90}}
  # Loose cargo rides along too.
  - {name: crate, color: "#c98f4e", in: carrier, mass: 300, shape: {box: [2, 2, 2]}, position: [9, 1, 30]}
crafts:
  - name: fighter
    color: "#ff6b35"
    preset: fighter
    mode: flight
    mass: 4000
    model: {file: assets/fighter.obj}
    drive:
      gear: {legs: [[0, -0.4, -2.2], [-1.3, -0.4, 1.5], [1.3, -0.4, 1.5]]}
    shape:
      compound:
        - shape: # the fuselage
            hull: [[0, -0.1, -3.6], [-0.5, -0.4, -1], [0.5, -0.4, -1], [0, 0.6, -0.8],
                   [-0.6, -0.4, 2.4], [0.6, -0.4, 2.4], [-0.5, 0.3, 2.4], [0.5, 0.3, 2.4]]
        - shape: {hull: [[0, 0, -1.8], [0, -0.2, -1.8], [-2.8, -0.1, 2], [2.8, -0.1, 2], [0, 0.1, 1.8], [0, -0.3, 1.8]]}
        - shape: {hull: [[0, 0.3, 0.8], [-0.08, 0.3, 2.3], [0.08, 0.3, 2.3], [0, 1.5, 2.2], [0, 1.5, 2.6]]}
    # It starts astern, outside the zone, and overtakes at 100 m/s.
    in: carrier
    position: [-20, 60, 540]
    velocity: [0, 0, -100]
    autopilot:
      in: carrier
      waypoints:
        - [-4, 14, 110]
        - {position: [-4, 4, 40], dock: true, wait: 5}
        - [-4, 9, 20]
        - [-60, 300, -400] # up and out: by the bow, the carrier would run it down
expect:
  - {event: zone_entered, of: fighter, count: 1}
  - {event: docked, of: fighter, to: 14.5, count: 1}
  - {value: fighter.contacts, max: 0}
  # On deck, neither it nor the crate feels the turn.
  - {value: fighter.zone_x, from: 15, to: 18, near: -4, within: 0.05}
  - {value: fighter.zone_speed, from: 15, to: 18, max: 0.001}
  - {value: fighter.g_load, from: 15, to: 18, near: 1, within: 0.01}
  - {value: crate.zone_x, near: 9, within: 0.01}
  # It leaves with the carrier's speed and its own. Of some 500 m/s over its limit,
  # it then loses under 35 a second.
  - {event: zone_left, of: fighter, from: 21, to: 24, count: 1}
  - {value: fighter.speed, from: 21, take: max, min: 600}
  - {value: fighter.speed, at: 27, min: 400}
