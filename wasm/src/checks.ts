// What wasm/bindings/convert.cpp asks of each argument. A check returns the value, tidied, or as a string
// the end of a message that starts with the value's path. None may throw, as it runs inside C++ frames.

type Typed = Int8Array | Uint8Array | Int32Array | Uint32Array | Float32Array | Float64Array;

function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);
}

function sameKind(kind: Typed, length: number): Typed {
  return new (kind.constructor as new (length: number) => Typed)(length);
}

/** Labels are read into an Int8Array and classes into an Int32Array. Returns what was wrong, if anything. */
function copyNumbers(from: ArrayLike<unknown>, to: Typed, offset: number): string | undefined {
  const labels = to instanceof Int8Array;
  const hasUnknown = labels || to instanceof Int32Array;
  const real = to instanceof Float32Array || to instanceof Float64Array;
  for (let i = 0; i < from.length; i++) {
    const item = from[i] ?? NaN;
    if (typeof item !== 'number' && typeof item !== 'boolean') return `[${i}] must be a number`;
    const number = hasUnknown && Number.isNaN(item) ? -1 : Number(item);
    to[offset + i] = number;
    if (real || to[offset + i] === number) continue;
    return `[${i}] must be ${labels ? '0, 1 or another class, or -1 for unknown' : 'a whole number that can be an index'}`;
  }
  return undefined;
}

function numbers(value: unknown, kind: Typed): ArrayLike<unknown> | string {
  if (!isList(value)) return ' must be an array of numbers';
  if (value.constructor === kind.constructor) return value;
  const typed = sameKind(kind, value.length);
  return copyNumbers(value, typed, 0) ?? typed;
}

function flatten(rows: unknown[], kind: Typed): object | string {
  const columns = isList(rows[0]) ? rows[0].length : 0;
  const values = sameKind(kind, rows.length * columns);
  for (const [r, row] of rows.entries()) {
    if (!isList(row)) return `[${r}] must be an array of numbers`;
    if (row.length !== columns) return `[${r}] has ${row.length} values, and the first row has ${columns}`;
    const fault = copyNumbers(row, values, r * columns);
    if (fault) return `[${r}]${fault}`;
  }
  return { rows: rows.length, columns, values };
}

function matrix(value: unknown, kind: Typed): object | string {
  if (Array.isArray(value)) return flatten(value, kind);
  const { rows, columns, values } = Object(value) as Record<string, unknown>;
  if (typeof rows !== 'number' || typeof columns !== 'number' || !isList(values)) {
    return ' must be an array of rows, or { rows, columns, values }';
  }
  if (!isSparse(value) && values.length !== rows * columns) {
    return ` has ${values.length} values for ${rows} rows and ${columns} columns`;
  }
  return value as object;
}

function isSparse(value: unknown): boolean {
  const { rowStarts } = Object(value) as Record<string, unknown>;
  return isList(rowStarts) && rowStarts.length > 0;
}

/** Whether a matrix has more than 32 bits a value, and no origins yet. */
function holdsDoubles(value: unknown): boolean {
  if (Array.isArray(value)) return true;
  const { values, ...shape } = Object(value) as Record<string, unknown>;
  if (values instanceof Float32Array || 'origins' in shape) return false;
  return isSparse(value) || Object.keys(shape).length === 2;
}

function without(value: unknown, key: string): unknown {
  if (typeof value !== 'object' || value === null || !(key in value)) return value;
  return Object.fromEntries(Object.entries(value).filter(([name]) => name !== key));
}

function array(value: unknown, length?: number): ArrayLike<unknown> | string {
  if (!isList(value)) return ' must be an array';
  return length === undefined || value.length === length ? value : ` must have ${length} entries`;
}

/** A misspelt key would silently leave a default in place, so it is refused. */
function object(value: unknown, keys: string): object | string {
  if (typeof value !== 'object' || value === null || isList(value)) return ' must be an object';
  if (value instanceof Promise) return ' is a promise: await it first';
  const known = keys.split(', ');
  const unknown = Object.keys(value).find((key) => !known.includes(key));
  return unknown === undefined ? value : ` has no "${unknown}"; it takes ${keys}`;
}

function text(value: unknown): Uint8Array | string {
  if (typeof value === 'string') return new TextEncoder().encode(value);
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  return value instanceof ArrayBuffer ? new Uint8Array(value) : ' must be a string or its UTF-8 bytes';
}

function choice(value: unknown, names: unknown[]): number | string {
  return names.includes(value) ? names.indexOf(value) : ` must be one of: ${names.join(', ')}`;
}

function joinTuples(tuples: unknown[], width: number): Float64Array | string {
  const flat = new Float64Array(tuples.length * width);
  for (let i = 0, at = 0; i < tuples.length; i++) {
    const tuple = tuples[i];
    if (!isList(tuple) || tuple.length !== width) return `[${i}] must have ${width} entries`;
    for (let k = 0; k < width; k++) {
      const item = tuple[k];
      flat[at++] = typeof item === 'number' ? item : NaN;
    }
  }
  return flat;
}

/** The numbers of one tuple after another: from small arrays, a typed array, or a matrix with one tuple a row. */
function flatTuples(value: unknown, width: number): ArrayLike<unknown> | string {
  if (Array.isArray(value)) return joinTuples(value, width);
  if (isList(value)) return value.length % width === 0 ? value : ` must have ${width} numbers for each entry`;
  const { rows, values } = Object(value) as Record<string, unknown>;
  if (!isList(values)) return ' must be an array';
  return values.length === Number(rows) * width ? values : ` must have ${width} numbers a row`;
}

/** The same, with a look at each number. An edge begins with its two nodes. */
function edges(value: unknown, width: number): ArrayLike<unknown> | string {
  const flat = flatTuples(value, width);
  if (typeof flat === 'string' || flat instanceof Int32Array) return flat;
  for (let edge = 0, at = 0; at < flat.length; edge++) {
    for (let k = 0; k < width; k++) {
      const item = flat[at++];
      if (typeof item !== 'number' || Number.isNaN(item)) return `[${edge}][${k}] must be a number`;
      if (k < 2 && item !== (item | 0)) return `[${edge}][${k}] must be a whole number from 0`;
    }
  }
  return flat;
}

function splitTuples(flat: Float64Array, width: number): number[][] {
  return Array.from({ length: flat.length / width }, (_, i) => {
    const tuple = new Array<number>(width);
    for (let k = 0; k < width; k++) tuple[k] = flat[i * width + k];
    return tuple;
  });
}

/** As printf's %g, for the modules that leave printf out. */
function shortNumber(value: number): Uint8Array | string {
  const rounded = Number(value.toPrecision(6));
  const plain = rounded === 0 || (Math.abs(rounded) >= 1e-4 && Math.abs(rounded) < 1e6);
  return text(plain ? String(rounded) : rounded.toExponential().replace(/(e[+-])(\d)$/, '$10$2'));
}

export const checks = {
  numbers,
  matrix,
  isSparse,
  holdsDoubles,
  without,
  array,
  object,
  text,
  choice,
  flatTuples,
  edges,
  splitTuples,
  shortNumber,
};
