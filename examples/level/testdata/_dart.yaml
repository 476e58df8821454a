name: dart
shape: {hull: dart.obj}
mode: "off"
