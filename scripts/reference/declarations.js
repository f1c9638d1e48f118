// Prints what the npm package exports, as JSON for javascript_reference.py. TypeDoc reads the source.
import { Application, Converter, ReflectionKind, UnknownType } from 'typedoc';

/** @param {import('typedoc').Reflection} reflection */
const commentOf = ({ comment }) => comment?.summary.map(({ text }) => text).join('') ?? '';

/** @param {import('typedoc').SomeType | undefined} type */
const typeName = (type) => String(type).replaceAll('<ArrayBufferLike>', '');

/** @param {{ typeParameters?: import('typedoc').TypeParameterReflection[] }} reflection */
function genericsOf({ typeParameters = [] }) {
  const names = typeParameters.map(({ name, type }) => (type ? `${name} extends ${typeName(type)}` : name));
  return names.length > 0 ? `<${names.join(', ')}>` : '';
}

/** @param {import('typedoc').ParameterReflection | import('typedoc').DeclarationReflection} value */
function typed({ name, flags, defaultValue, type }) {
  const shownName = name === '__namedParameters' ? 'options' : name;
  if (defaultValue !== undefined) return `${shownName}: ${typeName(type)} = ${defaultValue}`;
  return `${shownName}${flags.isOptional ? '?' : ''}: ${typeName(type)}`;
}

/**
 * @param {import('typedoc').DeclarationReflection} reflection
 * @param {import('typedoc').SignatureReflection} [call] One overload, if it is a function.
 * @returns {object}
 */
function described(reflection, call) {
  const { name, children = [], extendedTypes = [] } = reflection;
  const own = children.filter((child) => !child.inheritedFrom);
  return {
    name,
    file: reflection.sources?.[0].fileName,
    comment: commentOf(call ?? reflection),
    generics: genericsOf(call ?? reflection),
    parameters: call && (call.parameters ?? []).map(typed),
    type: (call ?? reflection).type && typeName((call ?? reflection).type),
    keyword: reflection.kindOf(ReflectionKind.Class) ? 'class' : 'interface',
    bases: extendedTypes.map(typeName),
    fields: own
      .filter((child) => child.kindOf(ReflectionKind.Property))
      .map((field) => [`${typed(field)};`, commentOf(field)]),
    methods: own.filter((child) => child.kindOf(ReflectionKind.Method)).flatMap(overloadsOf),
  };
}

/** @param {import('typedoc').DeclarationReflection} reflection */
function overloadsOf(reflection) {
  return reflection.signatures?.map((call) => described(reflection, call)) ?? [described(reflection)];
}

const typedoc = await Application.bootstrap({
  entryPoints: ['wasm/src/index.ts', 'wasm/src/lite.ts'],
  tsconfig: 'wasm/tsconfig.json',
  excludeInternal: true,
  excludeExternals: true,
  disableGit: true,
  sourceLinkTemplate: '{path}',
  skipErrorChecking: true,
  sort: ['source-order'],
  logLevel: 'Error',
});
// TypeDoc garbles a return type that is an alias of a conditional type, so take each as it is written.
typedoc.converter.on(Converter.EVENT_CREATE_SIGNATURE, (_context, signature, node) => {
  const written = node?.type?.getText();
  if (written) signature.type = new UnknownType(written.replace(/\bT\./g, '').replace(/\s+/g, ' '));
});
const project = await typedoc.convert();
if (!project) throw new Error('TypeDoc could not read wasm/src');
const exported = (project.children ?? []).flatMap((module) => module.children ?? []);
console.log(JSON.stringify(exported.filter((item) => !item.isReference()).flatMap(overloadsOf)));
