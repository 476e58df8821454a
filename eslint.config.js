import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['internal/viewer/three/', 'bin/', 'build/', 'dist/', '.tools/'] },
  js.configs.recommended,
  {
    rules: {
      'complexity': ['error', 20],
      'eqeqeq': 'error',
      'max-lines-per-function': ['error', 70],
      'no-restricted-properties': ['error', { property: 'innerHTML', message: "A scene's text must stay text." }],
      'no-var': 'error',
      'prefer-const': 'error',
    },
  },
  { files: ['internal/viewer/page/**'], languageOptions: { globals: globals.browser } },
  { files: ['internal/viewer/pagetest/**'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
