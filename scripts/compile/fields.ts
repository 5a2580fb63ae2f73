/**
 * A field that is declared with no value starts as `undefined`, and V8 then checks its type at every read. One that the
 * constructor's assignment creates is known to keep its type. Only a plain field can be created so, not a `#private`.
 */
import ts from 'typescript';
import { isInRuntime, replacing, type Transformer } from './syntax.ts';

const LETTERS = 'etnrisaoclduhfpmgvywbxkjqzETNRISAOCLDUHFPMGVYWBXKJQZ';

function isSetByConstructor({ name, parent }: ts.PropertyDeclaration): boolean {
  const statements = parent.members.filter(ts.isConstructorDeclaration).flatMap(({ body }) => body?.statements ?? []);
  return statements.some((statement) => statement.getText().startsWith(`this.${name.getText()} = `));
}

/** Those of its ancestors come first, so that each has a place of its own. */
function privateNames(type: ts.ClassDeclaration, checker: ts.TypeChecker): string[] {
  const [base] = checker.getTypeAtLocation(type).getBaseTypes() ?? [];
  const parent = base?.symbol.declarations?.find(ts.isClassDeclaration);
  const own = type.members.flatMap(({ name }) => (name && ts.isPrivateIdentifier(name) ? name.text : []));
  return [...(parent && isInRuntime(parent) ? privateNames(parent, checker) : []), ...own];
}

/** Public classes keep their privates. The others' get short names, since no minifier shortens a plain field. */
export function plainFields(checker: ts.TypeChecker, isPublic: ReadonlySet<ts.Node>): Transformer {
  const isInternal = (type: ts.Node): type is ts.ClassDeclaration =>
    ts.isClassDeclaration(type) && isInRuntime(type) && !isPublic.has(type);
  return replacing((node) => {
    if (ts.isPropertyDeclaration(node) && !node.initializer && isInRuntime(node) && isSetByConstructor(node)) {
      if (!ts.isPrivateIdentifier(node.name) || isInternal(node.parent)) return null;
    }
    const type = ts.isPrivateIdentifier(node) && ts.findAncestor(node, ts.isClassLike);
    if (!type || !isInternal(type)) return undefined;
    const place = privateNames(type, checker).lastIndexOf(node.text);
    return ts.factory.createIdentifier(`$${LETTERS[place] ?? place}`);
  });
}
