/** Writes the wire types from the server's OpenAPI document. With `--check`, it fails if they are stale. */

import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { compile } from 'json-schema-to-typescript';
import { format, resolveConfig } from 'prettier';

const TARGET = join(import.meta.dirname, '../src/client/wire.generated.ts');
const ANNOTATIONS = ['title', 'description', 'minItems', 'maxItems'];
const DESCRIBE = `import json
from jupyter_hosted_chat.server.routes.openapi import description
print(json.dumps(description()))`;

const printed = execFileSync('python', ['-c', DESCRIBE], { cwd: join(import.meta.dirname, '../..'), encoding: 'utf8' });
const { paths, components } = JSON.parse(printed, tidy);
const schemas = Object.entries(components.schemas).map(([name, schema]) => [name, { ...schema, title: nameOf(name) }]);
const routes = Object.entries(paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, operation]) => [`${method.toUpperCase()} ${path.slice(1)}`, routeOf(operation)])
);
const types = await compile({ ...objectOf(routes), $defs: Object.fromEntries(schemas) }, 'Routes', {
  bannerComment: '/** What the server takes and sends. `npm run wire` writes this file from its OpenAPI document. */',
  additionalProperties: false,
  unreachableDefinitions: true,
  format: false
});
// Without the library's notes on where it found each type, and as aliases, a small type fits on one line.
const aliases = types.replace(/\/\*\*\n[^]*?\*\/\n/g, '').replace(/^export interface (\w+)/gm, 'export type $1 =');
const source = await format(aliases, { ...(await resolveConfig(TARGET)), filepath: TARGET, objectWrap: 'collapse' });

if (!process.argv.includes('--check')) {
  writeFileSync(TARGET, source);
} else if (source !== readFileSync(TARGET, 'utf8')) {
  console.error('The API has changed since the wire types were written. Run `npm run wire`, and commit the result.');
  process.exitCode = 1;
}

/** Leaves what shapes a type. The library would make an alias of each titled field, and a copy of each annotated `$ref`. */
function tidy(key, value) {
  if (key === '$ref') {
    return value.replace('#/components/schemas/', '#/$defs/');
  }
  if (value?.$ref) {
    return { $ref: value.$ref };
  }
  if (value?.properties && key !== 'properties') {
    delete value.additionalProperties; // settings travel as extra fields, which `allOf` lists: any other is a mistake
  }
  return ANNOTATIONS.includes(key) && typeof value !== 'object' ? undefined : value;
}

/** `TurnJson` is `Turn` here, and `Items_ProfileJson_` is `ProfileItems`. */
function nameOf(component) {
  const words = component.split('_').map(word => word.replace(/Json$/, ''));
  return words.reverse().join(' ');
}

/** A route's parameters are one object: those of its path, those of its query, and `body`. */
function routeOf({ parameters, requestBody, responses }) {
  const params = parameters.map(({ name, schema, required }) => [name, schema, required]);
  if (requestBody) {
    const { schema = {} } = requestBody.content['application/json'] ?? {};
    params.push(['body', Object.keys(schema).length ? schema : { tsType: 'Blob' }]);
  }
  const [, { content }] = Object.entries(responses).find(([status]) => status.startsWith('2'));
  return objectOf([
    ['params', params.length ? objectOf(params) : { tsType: 'Record<string, never>' }],
    ['answer', content?.['application/json']?.schema ?? { tsType: content ? 'Response' : 'void' }]
  ]);
}

function objectOf(fields) {
  const required = fields.filter(([, , needed = true]) => needed).map(([name]) => name);
  return { type: 'object', properties: Object.fromEntries(fields), required };
}
