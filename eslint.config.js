'use strict';
const js = require('@eslint/js');
const globals = require('globals');

module.exports = [
  { ignores: ['build*/', '**/node_modules/', '**/*.ts'] },
  // The module cases are broken or of unknown format on purpose.
  { ignores: ['tests/acceptance/modules/'] },
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 'latest' },
    linterOptions: { reportUnusedDisableDirectives: 'error' },
    rules: {
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      'no-control-regex': 'off',
      'no-unused-vars': ['error', { argsIgnorePattern: '^_', varsIgnorePattern: '^_', ignoreRestSiblings: true }],
      'no-var': 'error',
      'prefer-const': ['error', { destructuring: 'all' }],
    },
  },
  { files: ['**/*.js', '**/*.cjs'], languageOptions: { sourceType: 'commonjs' } },
  // A program may replace Node's globals, so gyre's own scripts require what they need.
  { files: ['src/**'], languageOptions: { globals: { binding: 'readonly', WebAssembly: 'readonly' } } },
  { files: ['src/tools/ui/**', 'src/tools/*/page/**'], languageOptions: { globals: globals.browser } },
  { ignores: ['src/**'], languageOptions: { globals: globals.node } },
  {
    // These are programs as users write them, odd corners included.
    files: ['tests/**'],
    languageOptions: { globals: { gc: 'readonly' } },
    rules: { 'no-empty': 'off', 'no-sparse-arrays': 'off', 'no-var': 'off', 'require-yield': 'off' },
  },
  {
    // Acceptance cases stay word for word as Node ran them.
    files: ['tests/acceptance/**'],
    languageOptions: { globals: globals.mocha },
    rules: {
      'no-unreachable': 'off',
      'no-unsafe-finally': 'off',
      'no-unused-private-class-members': 'off',
      'no-unused-vars': 'off',
      'prefer-const': 'off',
    },
  },
];
