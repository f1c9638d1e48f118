import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { test } from 'node:test';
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

test('each TypeScript type has the fields of its struct in the core', () => {
  const index = inProject('wasm/src/types/index.ts');
  const program = ts.createProgram([index], { noLib: true, types: [] });
  const checker = program.getTypeChecker();
  const fields = coreFields();
  const types = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(index)));
  const shared = types.filter(({ name }) => fields.has(name));
  assert.ok(shared.length > 30);
  for (const symbol of shared) {
    const declared = checker.getPropertiesOfType(checker.getDeclaredTypeOfSymbol(symbol));
    const expected = [...fields.get(symbol.name), ...(derived[symbol.name] ?? [])];
    assert.deepEqual(declared.map(({ name }) => name).sort(), expected.sort(), symbol.name);
  }
});
