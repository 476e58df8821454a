description: A boost pad, a gusty crosswind and an updraft.
duration: 12
seed: 7
bodies:
  - {name: ground, shape: {plane: [0, 1, 0]}}
volumes:
  - {name: pad, size: [6, 4, 6], position: [0, 2, -10], kick: [0, 0, -25]}
  - {name: crosswind, size: [40, 8, 16], position: [-30, 4, -10], wind: [-4.4, 0, 0], gust: 0.5, falloff: 1}
  # The lift fades over the top 8 m, and matches gravity half way through them.
  - {name: updraft, size: [20, 40, 20], position: [20, 0, -10], lift: 19.62, falloff: 8}
crafts:
  - {name: kicked, color: "#ff6b35", position: [0, 1.5, 0], velocity: [0, 0, -10]}
  - {name: blown, color: "#3a86ff", position: [-14, 1.5, -10]}
  - {name: lifted, color: "#06d6a0", position: [20, 13, -10]}
expect:
  # Drag takes 0.4 m/s for each metre: 7.2 m/s are left at the pad, which adds 25.
  - {event: volume_entered, of: kicked, with: pad, count: 1}
  - {value: kicked.speed, take: max, near: 32.2, within: 0.3}
  # 4.4 m/s2 against drag and grip of 4.4 /s is 1 m/s, give or take the gusts' half.
  - {value: blown.vx, from: 1.5, near: -1, within: 0.5}
  # Nothing damps it, so it swings as far above the balance at 16 m as it began below.
  - {value: lifted.y, take: max, near: 19, within: 0.1}
