# yaml-language-server: $schema=hoverkit.schema.json
# The line above lets an editor complete and check keys. "hoverkit schema" prints that file.
#
#   hoverkit run FILE                                     simulate it and check what it expects
#   hoverkit run FILE --set crafts.bike.drive.damping=4   try another value
#   hoverkit run FILE --trace out.csv                     write every channel over time
#
# Units are metres, kilograms, seconds and degrees. +Y is up, +X is right and -Z is forward.
version: 1
description: A bike reaches its top speed and then brakes.
duration: 10

bodies:
  # A body with no mass is static. A level of your own would be {mesh: level.glb}.
  - name: ground
    shape: {plane: [0, 1, 0]}
  # With a mass it falls, slides and can be pushed.
  - name: crate
    shape: {box: [1, 1, 1]}
    mass: 20
    position: [6, 2, -30]

crafts:
  - name: bike
    position: [0, 1.5, 0]
    # Any setting left out keeps its default, or that of a preset such as "preset: racer".
    drive:
      hover_height: 1.2
      max_speed: 40
    # An input holds until a later line changes it.
    inputs:
      - {at: 0, throttle: 1}
      - {at: 6, throttle: 0, brake: true}

# Each line checks a channel, NAME.FIELD, at one time or throughout a window.
expect:
  - {value: bike.speed, at: 6, near: 40, within: 0.2}
  - {value: bike.speed, at: 10, max: 0.1}
  - {value: bike.altitude, from: 1, near: 1.2, within: 0.05}
  - {value: bike.contacts, max: 0}
  - {value: crate.y, at: 10, near: 0.5, within: 0.01}
