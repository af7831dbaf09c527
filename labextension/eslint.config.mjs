import js from '@eslint/js';
import hooks from 'eslint-plugin-react-hooks';
import typescript from 'typescript-eslint';

const LAB = { regex: '^@(jupyterlab|lumino)/', message: 'Views also run in a widget: ask the Host.' };
const FEATURE_LIST = {
  regex: '^(\\.\\.|.*/features)(/(index|lab)?)?$|^\\.\\./(index|lab)$|/views/mount$',
  message: 'A feature does not import the list of features: take `features` from the panel.'
};
const ASK_THE_STATE = 'A view makes no request: call a state module, which names the route.';
const CLIENT = {
  regex: '/client/(?!wire\\.generated$)|/state/(cache|entry|fetching)$|^@jupyterlab/services$',
  message: ASK_THE_STATE
};
const NETWORK = ['fetch', 'WebSocket', 'XMLHttpRequest', 'EventSource'];

const banned = (...patterns) => ({ 'no-restricted-imports': ['error', { patterns }] });

export default typescript.config(
  js.configs.recommended,
  typescript.configs.recommended,
  {
    plugins: { 'react-hooks': hooks },
    rules: { 'react-hooks/rules-of-hooks': 'error', 'react-hooks/exhaustive-deps': 'error', eqeqeq: 'error' }
  },
  {
    files: ['src/**'],
    ignores: ['src/client/**'],
    rules: {
      'no-restricted-globals': [
        'error',
        { globals: NETWORK.map(name => ({ name, message: 'Requests go through client/.' })), checkGlobalObject: true }
      ]
    },
    languageOptions: { globals: { window: 'readonly', self: 'readonly' } }
  },
  { files: ['src/{client,state,ui,views}/**/*.ts', 'src/*.ts'], rules: banned(LAB) },
  { files: ['src/features/*/*.ts'], rules: banned(FEATURE_LIST) },
  { files: ['src/**/*.tsx'], rules: banned(LAB, CLIENT) },
  { files: ['src/features/*/*.tsx'], rules: banned(LAB, CLIENT, FEATURE_LIST) },
  {
    files: ['src/**/*.tsx'],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector:
            'ObjectPattern > Property[key.name=/^(api|socket|cache)$/], MemberExpression[property.name=/^(api|socket|cache)$/]',
          message: ASK_THE_STATE
        },
        {
          selector: 'VariableDeclarator[id.type=Identifier] > CallExpression[callee.name=usePanel]',
          message: 'Take the parts that you use: `const { trans, draft } = usePanel()`.'
        }
      ]
    }
  }
);
