import { readdirSync } from 'node:fs';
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
  'self-test': ['topics', 'recorder', 'simulator', 'trace', 'benchmark', 'primitives', 'gpu', 'cpu', 'data'],
  benchmark: ['primitives', 'gpu', 'cpu', 'data', 'controls'],
};
const knowsReact = ['controls', 'stage', 'topics', 'benchmark'];
const folders = [...Object.keys(mayImport), 'app'];

// What two topics share lies beside them, so that each can be read, changed or removed alone.
const topics = readdirSync(new URL('src/topics', import.meta.url), { recursive: true }).flatMap(
  (path) => /^([^/\\]+)[/\\]model\.ts$/.exec(path)?.[1] ?? [],
);

function otherTopics(own) {
  const others = topics.filter((topic) => topic !== own);
  return {
    regex: `^(\\.\\.?/)+(${others.join('|')})/`,
    message: 'Move what topics share to src/topics itself.',
  };
}

function importDirection(folder, part = folder, ...patterns) {
  const allowed = mayImport[folder];
  const barred = folders.filter((other) => other !== folder && !allowed.includes(other));
  patterns.push({
    regex: `^(\\.\\./)+(${barred.join('|')})/`,
    message: `src/${folder} may import only: ${allowed.join(', ') || 'itself'}.`,
  });
  if (!knowsReact.includes(folder)) {
    patterns.push({ regex: '^(react|zustand)', message: `src/${folder} knows no React.` });
  }
  return {
    files: [`src/${part}/**`],
    ignores: ['**/*.test.*'],
    rules: { 'no-restricted-imports': ['error', { patterns }] },
  };
}

export default defineConfig(
  { ignores: ['dist', 'test-results', '**/node_modules', '.*/**', '!.ci/**'] },
  js.configs.recommended,
  typescript.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.node } },
    rules: { 'max-lines': ['error', 300] },
  },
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
  Object.keys(mayImport).map((folder) => importDirection(folder)),
  importDirection('topics', 'topics', otherTopics()),
  topics.map((topic) => importDirection('topics', `topics/${topic}`, otherTopics(topic))),
);
