// The comments that the generated reference is made from.
import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { inProject, run, temporaryFolder } from '../support/programs.js';

const HEADER = `// What the header is for.
#pragma once

namespace arcut {

// Above a template.
template <class T>
T first(T value);
int first(int value, int other = 2);
int bare(int value);

struct Point {
  int x = 0;  // beside a field

  int length() const;  // beside a method
  int bare() const;

  ARCUT_FIELDS(x)

 private:
  int hidden() const;
};

namespace detail {
int hidden();
}

}  // namespace arcut
`;

const READ_HEADERS = `import cpp_reference, generate, json
page = cpp_reference.pages()[1]
print(json.dumps([[[entry.code, entry.comment] for entry in page.entries()], generate.uncommented(page)]))`;

test("a header's comments go to the right declarations, and a function without one is noticed", () => {
  const cwd = temporaryFolder();
  for (const folder of ['core/include/arcut', 'native/include', 'build']) {
    mkdirSync(join(cwd, folder), { recursive: true });
  }
  writeFileSync(join(cwd, 'core/include/arcut/sample.hpp'), HEADER);
  const env = { ...process.env, PYTHONPATH: inProject('scripts/reference') };
  const printed = run(process.env.PYTHON ?? 'python3', ['-c', READ_HEADERS], { cwd, env });
  const [entries, uncommented] = JSON.parse(printed);
  assert.deepEqual(entries, [
    ['template <class T>\nT first(T value);', 'Above a template.'],
    ['int first(int value, int other = 2);', ''],
    ['int bare(int value);', ''],
    ['struct Point {\n  int x = 0;  // beside a field\n};', ''],
    ['int length() const;', 'beside a method'],
    ['int bare() const;', ''],
  ]);
  assert.deepEqual(uncommented, ['cpp/base: bare\n', 'cpp/base: Point::bare\n']);
});
