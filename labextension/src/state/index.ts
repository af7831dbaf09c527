/** The hooks by which views follow the state. */

export * from './hooks';
export * from './profiles';
export * from './server';
