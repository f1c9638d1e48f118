import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { test } from 'node:test';
import { load } from 'arcut';
import { load as loadLite } from 'arcut/lite';
import ts from 'typescript';
import { inProject } from '../support/programs.js';

// What the bindings add to a struct.
const derived = {
  ExpansionOptions: ['start'],
  Strokes: ['warnings'],
  Schema: ['labels'],
  MultiLabelPrediction: ['classes'],
  ReadOptions: ['name', 'encoding'],
};

function coreFields() {
  const folder = inProject('core/include');
  const fields = new Map();
  for (const file of readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.hpp'))) {
    const text = readFileSync(`${folder}/${file}`, 'utf8');
    for (const [, name, body] of text.matchAll(/^struct (\w+) \{(.*?)^\};/gms)) {
      const list = /^ {2}ARCUT_FIELDS\(([^)]*)\)/m.exec(body)?.[1];
      const camelCase = list?.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
      if (camelCase) fields.set(name, camelCase.split(/,\s*/));
    }
  }
  return fields;
}

const index = inProject('wasm/src/index.ts');
const program = ts.createProgram([index], { lib: ['lib.es5.d.ts'], types: [] });
const checker = program.getTypeChecker();
const resolved = (symbol) =>
  symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
const types = checker
  .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(index)))
  .map(resolved);
const membersOf = (symbol) => checker.getPropertiesOfType(checker.getDeclaredTypeOfSymbol(symbol));

test('each TypeScript type has the fields of its struct in the core', () => {
  const fields = coreFields();
  const shared = types.filter(({ name }) => fields.has(name));
  assert.ok(shared.length > 30);
  for (const symbol of shared) {
    const declared = membersOf(symbol);
    const expected = [...fields.get(symbol.name), ...(derived[symbol.name] ?? [])];
    assert.deepEqual(declared.map(({ name }) => name).sort(), expected.sort(), symbol.name);
  }
});

test('each declared method is there, and has a comment for the reference', async () => {
  const [whole, lite] = [await load(), await loadLite()];
  const methods = membersOf(types.find(({ name }) => name === 'Arcut')).filter(({ name }) => name !== 'core');
  assert.ok(methods.length > 70);
  for (const method of methods) {
    const library = method.declarations[0].parent.name.text === 'ArcutLite' ? lite : whole;
    assert.equal(typeof library[method.name], 'function', method.name);
    assert.notEqual(method.getDocumentationComment(checker).length, 0, method.name);
  }
});
