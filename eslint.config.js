import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

export default defineConfig(
  { ignores: ['build', 'wasm/dist', 'examples'] },
  js.configs.recommended,
  { files: ['**/*.js', '**/*.mjs'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ['**/*.ts'],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    // Lit binds the methods that templates use as listeners.
    rules: { '@typescript-eslint/unbound-method': 'off' },
  },
  { rules: { eqeqeq: 'error', 'prefer-const': 'error' } },
);
