import ts from 'typescript';
import { declarationOf, isInRuntime, replacing, type Transformer } from './syntax.ts';

export function numberOf(name: ts.Identifier, checker: ts.TypeChecker): ts.Expression | undefined {
  const declaration = declarationOf(name, checker);
  if (!declaration || !ts.isVariableDeclaration(declaration) || declaration.name === name) return undefined;
  const { initializer, parent } = declaration;
  const isTopLevelConst = parent.flags & ts.NodeFlags.Const && ts.isSourceFile(parent.parent.parent);
  const isNumber = isTopLevelConst && isInRuntime(declaration) && initializer && ts.isNumericLiteral(initializer);
  return isNumber ? ts.factory.createNumericLiteral(initializer.text) : undefined;
}

/** Puts numbers in place of their names. V8 loads and checks an imported constant at every use. */
export function inlineConstants(checker: ts.TypeChecker): Transformer {
  return replacing((node) => {
    if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) return node;
    const isUse =
      ts.isIdentifier(node) && node.parent && isInRuntime(node) && !ts.isPropertyAccessExpression(node.parent);
    return isUse ? numberOf(node, checker) : undefined;
  });
}
