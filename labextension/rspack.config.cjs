const { execFileSync } = require('node:child_process');
const { cpSync, rmSync } = require('node:fs');
const { join } = require('node:path');

// Lets the builder read TypeScript directly. Types are checked by `npm run typecheck`, so an install need not wait for them.
module.exports = {
  resolve: { extensions: ['.ts', '.tsx', '...'] },
  plugins: process.argv.includes('--watch') ? [installEachBuild] : [],
  performance: { hints: false },
  module: {
    rules: [
      {
        test: /\.tsx?$/,
        loader: 'builtin:swc-loader',
        options: {
          jsc: {
            target: 'es2022',
            parser: { syntax: 'typescript', tsx: true },
            transform: { react: { runtime: 'automatic' } }
          }
        }
      }
    ]
  }
};

/** JupyterLab serves the copy in the Python environment, even after an editable install. */
function installEachBuild(compiler) {
  const prefix = execFileSync('python', ['-c', 'import sys; print(sys.prefix)'], { encoding: 'utf8' }).trim();
  const installed = join(prefix, 'share/jupyter/labextensions/jupyter-hosted-chat');
  compiler.hooks.afterDone.tap('installEachBuild', () => {
    rmSync(installed, { recursive: true, force: true });
    cpSync(join(__dirname, 'dist'), installed, { recursive: true });
  });
}
