/** Every feature's JupyterLab side. All of it loads at start-up, so each keeps its weight behind `import()`. */

export { activate as profiles } from './profiles/lab';
export { activate as settings } from './settings/lab';
export { activate as context } from './context/lab';
export { activate as memory } from './memory/lab';
export { activate as archive } from './archive/lab';
export { activate as notebook } from './notebook/lab';
export { activate as apps } from './apps/lab';
export { activate as sessions } from './sessions/lab';
export { activate as tools } from './tools/lab';
export { activate as search } from './search/lab';
export { activate as transfer } from './transfer/lab';
export { activate as share } from './share/lab';
export { activate as personas } from './personas/lab';
export { activate as knowledge } from './knowledge/lab';
export { activate as arena } from './arena/lab';
export { activate as usage } from './usage/lab';
