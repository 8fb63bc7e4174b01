import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

// Each folder of src, and the folders that it may import.
const mayImport = {
  gpu: [],
  cpu: [],
  data: [],
  trace: [],
  cli: [],
  wgsl: ['trace'],
  primitives: ['gpu'],
  recorder: ['gpu', 'wgsl', 'trace'],
  simulator: ['wgsl', 'trace'],
  controls: [],
  stage: ['trace'],
  topics: ['stage', 'controls', 'trace', 'cpu', 'data', 'primitives', 'simulator', 'wgsl'],
  'self-test': ['benchmark', 'primitives', 'gpu', 'cpu', 'data'],
  benchmark: ['primitives', 'gpu', 'cpu', 'data', 'controls'],
};
const knowsReact = ['controls', 'stage', 'topics', 'benchmark'];
const folders = [...Object.keys(mayImport), 'app'];

function importDirection([folder, allowed]) {
  const barred = folders.filter((other) => other !== folder && !allowed.includes(other));
  const patterns = [
    {
      regex: `^(\\.\\./)+(${barred.join('|')})/`,
      message: `src/${folder} may import only: ${allowed.join(', ') || 'itself'}.`,
    },
  ];
  if (!knowsReact.includes(folder)) {
    patterns.push({ regex: '^(react|zustand)', message: `src/${folder} knows no React.` });
  }
  return {
    files: [`src/${folder}/**`],
    ignores: ['**/*.test.*'],
    rules: { 'no-restricted-imports': ['error', { patterns }] },
  };
}

export default defineConfig(
  { ignores: ['dist', 'test-results', '**/node_modules', '.*/**', '!.ci/**'] },
  js.configs.recommended,
  typescript.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  {
    files: ['src/**/*.{ts,tsx}'],
    ignores: ['**/*.test.*'],
    plugins: { 'react-hooks': reactHooks },
    rules: {
      '@typescript-eslint/explicit-module-boundary-types': 'error',
      'react-hooks/rules-of-hooks': 'error',
      'react-hooks/exhaustive-deps': 'error',
    },
  },
  Object.entries(mayImport).map(importDirection),
);
