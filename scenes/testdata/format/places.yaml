description: Zones and volumes reach as far, and push as hard, as they are told.
duration: 2
gravity: [0, -1, 0]
air_density: 0.5
x-ball: &ball {mass: 1, shape: {sphere: 0.25}}
x-wing: &wing {mode: "off", velocity: [0, 0, -40], drive: {aero: {lift: 1}}}
bodies:
  - name: ship
    kinematic: true
    shape: {sphere: 1}
    position: [0, 1000, 0]
    velocity: [100, 0, 0]
    zone: {size: [10, 100, 400], offset: [20, 0, 0], margin: 3, gravity: 4, air_density: 2}
  - {name: cargo, <<: *ball, in: ship, position: [20, 0, 7], velocity: [5, 0, 0]}
  - {name: leaf, <<: *ball, position: [100, 0, 0]}
  - {name: edge, <<: *ball, position: [100, 0, 49]}
  - {name: kicked, <<: *ball, position: [300, 0, 0]}
  - {name: kite, <<: *ball, position: [500, 0, 0]}
crafts:
  - {name: outside, <<: *wing}
  - {name: inside, <<: *wing, in: ship, position: [20, 20, 0]}
  - {name: floater, mode: "off", position: [700, 0, 0]}
volumes:
  - {size: [100, 100, 100], position: [100, 0, 0], rotation: {yaw: 90}, wind: [0, 0, -2], falloff: 4, all_bodies: true}
  - {name: pad, size: [50, 50, 50], position: [300, 0, 0], kick: [0, 0, 3], all_bodies: true}
  - {size: [50, 50, 50], position: [500, 0, 0], wind: [2, 0, 0], gust: 0.5, gust_rate: 200, all_bodies: true}
  - {size: [50, 50, 50], position: [700, 0, 0], gravity_scale: 3, lift: 1}
expect:
  - {value: cargo.zone_x, at: 1, near: 25, within: 0.01}
  - {value: cargo.zone_y, at: 1, near: -2, within: 0.03}
  - {value: cargo.zone_z, at: 1, near: 7, within: 0.01}
  - {value: cargo.zone_speed, at: 0.75, near: 5.831, within: 0.01}
  - {value: cargo.in_zone, at: 1.5, min: 1}
  - {value: cargo.in_zone, at: 1.7, max: 0}
  - {event: zone_left, of: cargo, with: ship, from: 1.55, to: 1.65, count: 1}
  - {value: outside.vy, at: 1, near: -0.5, within: 0.01}
  - {value: inside.vy, at: 1, near: 4, within: 0.05}
  - {value: leaf.vx, at: 2, near: 4, within: 0.01}
  - {value: edge.vx, at: 2, near: 1, within: 0.01}
  - {value: kicked.vz, at: 2, near: 3, within: 1e-9}
  - {event: volume_entered, with: pad, count: 1}
  - {value: kite.vx, at: 2, near: 4, within: 0.15} # quick gusts average out
  - {value: floater.vy, at: 2, near: -4, within: 0.01}
  - {value: floater.volumes, at: 2, near: 1, within: 0}
